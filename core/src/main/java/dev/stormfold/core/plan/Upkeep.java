package dev.stormfold.core.plan;

import dev.stormfold.core.JobException;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a job outlasts one process, and how often one that follows publishes.
 *
 * @param state the absolute path of the state directory, or null to keep none
 * @param fresh whether to discard what that directory holds
 * @param shards how many ways new state splits its keys, which bounds the reduce tasks of every later run, or
 *     {@link Parallelism#AUTO}
 * @param logic text that differs whenever the job's steps do, and never holds a secret
 */
public record Upkeep(@Nullable String state, boolean fresh, int shards, Duration refresh, String logic)
        implements Serializable {
    public static final Duration REFRESH = Duration.ofSeconds(1);
    public static final Upkeep NONE = new Upkeep(null, false, Parallelism.AUTO, REFRESH, "");

    public Upkeep {
        if (shards < 0 || shards > Parallelism.LIMIT) {
            throw JobException.invalid("shards must be from 1 to " + Parallelism.LIMIT);
        }
        if (refresh.toMillis() < 10 || refresh.toHours() > 24) {
            throw JobException.invalid("refresh must be from 10ms to 24h");
        }
    }
}
