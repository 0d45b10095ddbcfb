package dev.stormfold.cluster;

import dev.stormfold.core.JobException;
import java.time.Duration;

/** The pauses of a loop that waits for the cluster: short at first, and longer as the wait goes on. */
final class Pause {
    private static final long SHORTEST_MILLIS = 100;
    private static final long LONGEST_MILLIS = 1000;

    private final long start = System.nanoTime();

    /** Keeps the thread's interrupt for its owner. */
    static JobException interrupted() {
        Thread.currentThread().interrupt();
        return JobException.interrupted();
    }

    boolean hasLasted(Duration limit) {
        return elapsed().compareTo(limit) >= 0;
    }

    void take() {
        try {
            Thread.sleep(Math.min(LONGEST_MILLIS, SHORTEST_MILLIS + elapsed().toMillis() / 50));
        } catch (InterruptedException e) {
            throw interrupted();
        }
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
