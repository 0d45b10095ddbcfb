package dev.stormfold.core.board;

import java.util.Collection;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Where Storm has put a task.
 *
 * @param index its place among the tasks of its component
 * @param neighbours the ids of all the tasks of its worker
 * @param errorReport Storm's, for this task
 */
public record Seat(
        String component,
        int task,
        int index,
        String host,
        int port,
        Collection<Integer> neighbours,
        Consumer<Throwable> errorReport) {
    /** Without Storm's system task, which is in every worker. */
    Set<Integer> workerTasks() {
        return Set.copyOf(neighbours.stream().filter(id -> id >= 0).toList());
    }
}
