package dev.stormfold.benchmarks.peers;

/** The accumulator of one key. */
final class Totals {
    long count;
    long sum;
    long max = Long.MIN_VALUE;

    void add(long value) {
        count++;
        sum += value;
        max = Math.max(max, value);
    }

    void merge(Totals other) {
        count += other.count;
        sum += other.sum;
        max = Math.max(max, other.max);
    }
}
