package dev.stormfold.local.host;

import java.util.List;
import org.apache.storm.daemon.worker.WorkerState;

/** The parts of Storm that one host runs. {@link HostedTopology} calls them in order, on threads that nobody interrupts. */
interface Daemons {
    /** Waits until the JVM has room for these daemons. Unlike the rest, this runs on the caller's thread. */
    default void awaitTurn() throws InterruptedException {}

    /** Starts the workers, with the topology inactive: no spout or bolt has been called yet. */
    List<WorkerState> launch(HostThreads threads) throws Exception;

    /** Records that the topology is active, where the workers will look for it. */
    void activate() throws Exception;

    /** Stops whatever {@link #launch} started, even if it failed halfway, and waits for its threads. */
    void stop(HostThreads threads);

    /** Gives back the room that {@link #awaitTurn} took. */
    default void endTurn() {}
}
