package dev.stormfold.local.host;

import dev.stormfold.core.JobException;
import java.util.function.Consumer;

/** A topology that a {@link Host} has started. It runs until it is closed. */
public interface RunningTopology extends AutoCloseable {
    /**
     * Tells {@code listener} of the first exception that ends one of the topology's threads while it is open, even one
     * that came before this call. Storm would exit the JVM there. A host does not, so a caller that waits for a result must listen.
     */
    void onCrash(Consumer<JobException> listener);

    /**
     * Stops the topology and removes its threads and files. Any thread may call this any number of times, an
     * interrupted thread or a shutdown hook too. A spout or bolt that ignores both an interrupt and its own
     * {@code close} or {@code cleanup} is abandoned after a few seconds, and its thread keeps the JVM alive.
     */
    @Override
    void close();
}
