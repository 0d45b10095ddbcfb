package dev.stormfold.core.run;

import dev.stormfold.core.state.Store;

/** The clock, the disks and the spare threads of a run. A test puts its own in their place. */
public interface Surroundings {
    /** Microseconds since 1970. */
    long now();

    /** Has some work done soon, on another thread. */
    void inBackground(Runnable work);

    /** Likewise, but best after about this many microseconds. */
    default void inBackground(long delay, Runnable work) {
        inBackground(work);
    }

    /** The files of one part of a job's state. */
    Store store(String state, String part);
}
