package dev.stormfold.benchmarks.cluster;

import java.util.Locale;

/** Whether a job ends with its input. */
enum Mode {
    BOUNDED,
    FOLLOWING;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
