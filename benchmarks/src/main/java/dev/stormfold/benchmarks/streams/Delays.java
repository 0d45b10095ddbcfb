package dev.stormfold.benchmarks.streams;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * How long each event took to be published. Event {@code i} belongs to store {@code i % stores}, and a store's events
 * are read in order, so its count tells which of them a result includes.
 */
final class Delays {
    private final int[] published;
    private final float[] millis;

    Delays(int stores, int events) {
        published = new int[stores];
        millis = new float[events];
    }

    /** Notes that the store's next {@code count} events have just been published. */
    void record(int store, long count, LongUnaryOperator nanosSinceDue) {
        for (long i = 0; i < count; i++) {
            int id = published[store]++ * published.length + store;
            millis[id] = nanosSinceDue.applyAsLong(id) / 1e6f;
        }
    }

    /** Returns the milliseconds within which each share of the events was published, leaving out the first few. */
    double[] quantiles(int skipped, double... shares) {
        float[] sorted = Arrays.copyOfRange(millis, skipped, millis.length);
        Arrays.sort(sorted);
        return Arrays.stream(shares)
                .map(share -> sorted[(int) Math.ceil(share * sorted.length) - 1])
                .toArray();
    }
}
