package dev.stormfold.core.plan;

import java.util.List;

/**
 * How a job's work is split. State fixes this for good, while the number of tasks may change from run to run.
 *
 * @param lanes those of each of the plan's sources, in order
 * @param shards those of each stage that has a key
 * @param writer a name that no other state has, nor any other run with no state
 */
public record Shape(List<Integer> lanes, int shards, String writer) {}
