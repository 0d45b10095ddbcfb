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
public record Round(Stage stage, int index, int lanes, int shards) implements Serializable {}
