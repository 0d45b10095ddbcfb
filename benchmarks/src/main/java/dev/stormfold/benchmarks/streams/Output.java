package dev.stormfold.benchmarks.streams;

import dev.stormfold.benchmarks.BenchmarkFailure;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Where a job publishes, as another program would read it. */
public interface Output extends AutoCloseable {
    /** How long a job may go without bringing its results nearer to the oracle's. */
    Duration PATIENCE = Duration.ofMinutes(2);

    /** Starts the name of a store that sorts before all others, so that it is quick to look for. */
    String MARKER = "added";

    /** Returns the value of {@code --output}. */
    String uri();

    /** Passes on at least the rows published since the last call. Waits a moment if there are none. */
    void poll(Child job, Consumer<Row> rows) throws IOException, InterruptedException;

    /** Like {@link #poll}, but may leave all rows other than those of {@link #MARKER} stores for that to find. */
    default void pollMarkers(Child job, Consumer<Row> rows) throws IOException, InterruptedException {
        poll(job, rows);
    }

    /** Returns as soon as each of these {@link #MARKER} stores has a row. */
    default void awaitMarkers(Set<String> markers, Child job, Oracle oracle) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Set<String> missing = new HashSet<>(markers);
        while (!missing.isEmpty()) {
            job.requireNoFailure();
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw job.failure("a new event was never published");
            }
            pollMarkers(job, row -> {
                oracle.accept(row);
                missing.remove(row.store());
            });
        }
    }

    /** Returns as soon as the results are complete and right. */
    default void awaitAgreement(Child job, Oracle oracle) throws IOException, InterruptedException {
        awaitAgreement(job, oracle, oracle::accept);
    }

    /** Like the above, where {@code rows} passes each row on to the oracle. */
    default void awaitAgreement(Child job, Oracle oracle, Consumer<Row> rows) throws IOException, InterruptedException {
        long lastProgress = System.nanoTime();
        for (int before = oracle.disagreements(); before > 0; before = oracle.disagreements()) {
            job.requireNoFailure();
            try {
                poll(job, rows);
                if (oracle.disagreements() < before) {
                    lastProgress = System.nanoTime();
                } else if (System.nanoTime() - lastProgress > PATIENCE.toNanos()) {
                    oracle.requireAgreement();
                }
            } catch (BenchmarkFailure e) {
                throw job.failure(String.valueOf(e.getMessage()));
            }
        }
    }

    @Override
    default void close() {}
}
