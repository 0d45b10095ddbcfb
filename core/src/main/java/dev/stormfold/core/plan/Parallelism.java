package dev.stormfold.core.plan;

import dev.stormfold.core.JobException;
import java.io.Serializable;

/** How many tasks read, map and reduce. Each is {@link #AUTO} or from 1 to {@link #LIMIT}. */
public record Parallelism(int read, int map, int reduce) implements Serializable {
    /** Leaves the choice to the engine, which goes by the input and the machine's cores. */
    public static final int AUTO = 0;

    public static final int LIMIT = 1024;
    public static final Parallelism DEFAULT = new Parallelism(AUTO, AUTO, AUTO);

    public Parallelism {
        if (Math.min(read, Math.min(map, reduce)) < 0 || Math.max(read, Math.max(map, reduce)) > LIMIT) {
            throw JobException.invalid("parallelism must be from 1 to " + LIMIT);
        }
    }

    /** That many map tasks, and as many reduce tasks. */
    public static Parallelism of(int tasks) {
        return new Parallelism(AUTO, tasks, tasks);
    }
}
