package dev.stormfold.core.engine;

import dev.stormfold.core.plan.Stage;
import java.io.Serializable;

/**
 * A stage as it is run: one round of map, shuffle and reduce.
 *
 * @param index which stage of the job it is, from 0
 * @param lanes how many lanes feed it: the spout's tasks, or the shards of the stage before
 * @param shards how many ways its keys are split
 */
public record Round(Stage stage, int index, int lanes, int shards) implements Serializable {
    private static final int MOST_SECTIONS = 32;
    private static final int MOST_SECTIONS_IN_ALL = 512;

    /** How many ways each shard's keys are split again, so that the groups of one section fit the processor's cache. */
    int sections() {
        return Math.max(1, Math.min(MOST_SECTIONS, MOST_SECTIONS_IN_ALL / shards));
    }
}
