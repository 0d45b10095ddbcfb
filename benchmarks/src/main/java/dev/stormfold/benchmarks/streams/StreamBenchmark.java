package dev.stormfold.benchmarks.streams;

import dev.stormfold.benchmarks.Programs;
import dev.stormfold.benchmarks.Report;
import dev.stormfold.benchmarks.Subcommand;
import java.io.IOException;
import java.time.Duration;
import java.util.Random;

/** A subcommand of {@code benchmarks/run} that has a broker at hand. */
abstract class StreamBenchmark extends Subcommand {
    /** The size of the windows in {@code sales.yaml} and {@code sales-100ms.yaml}. */
    static final Duration WINDOW = Duration.ofMinutes(1);

    static final int STORES = 1_000;

    private static final String STORE = "store";

    final Random random = new Random(1);

    /** Returns a table, then list items that explain it. */
    abstract String measure(Programs programs, Broker broker) throws IOException, InterruptedException;

    @Override
    protected final String measure(Programs programs) throws IOException, InterruptedException {
        try (Broker broker = new Broker(programs)) {
            return measure(programs, broker) + Report.machine();
        }
    }

    static String store(long number) {
        return STORE + number;
    }

    static int storeNumber(String store) {
        return Integer.parseInt(store.substring(STORE.length()));
    }
}
