package dev.stormfold.core.board;

import java.net.UnknownHostException;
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
    /** Storm's way of naming this machine. */
    public interface Naming {
        String host() throws UnknownHostException;
    }

    /** Only messages use the name, so a machine that has none may still work. */
    public static String host(Naming naming) {
        try {
            return naming.host();
        } catch (UnknownHostException e) {
            return "a host with no name";
        }
    }

    /** Without Storm's system task, which is in every worker. */
    Set<Integer> workerTasks() {
        return Set.copyOf(neighbours.stream().filter(id -> id >= 0).toList());
    }
}
