package dev.stormfold.cluster;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.board.Board;
import dev.stormfold.core.board.Progress;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.storm.generated.ErrorInfo;
import org.apache.storm.generated.ExecutorInfo;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.GetInfoOptions;
import org.apache.storm.generated.NumErrorsChoice;
import org.apache.storm.generated.TopologyInfo;
import org.jspecify.annotations.Nullable;

/** What Nimbus knows of a topology: where its tasks are, and the last error of each component. */
record Placement(TopologyInfo info) {
    /** The components whose tasks report to the board, as {@code Wiring} names them. */
    private static final String OURS = "(read|map|reduce)(-[0-9]+)?(-input-[0-9]+)?|sink";

    static Placement of(Link link, String id) {
        GetInfoOptions options = new GetInfoOptions();
        options.set_num_err_choice(NumErrorsChoice.ONE);
        return new Placement(link.ask(nimbus -> nimbus.getTopologyInfoWithOpts(id, options)));
    }

    /** The state as far as Nimbus can tell it. */
    Status.State state() {
        return switch (info.get_status()) {
            case "KILLED" -> Status.State.STOPPING;
            case "REBALANCING" -> Status.State.REBALANCING;
            default ->
                slots().isEmpty()
                        ? Status.State.WAITING
                        : info.get_status().equals("INACTIVE") ? Status.State.INACTIVE : Status.State.ACTIVE;
        };
    }

    List<Address> slots() {
        return info.get_executors().stream()
                .map(Placement::slot)
                .distinct()
                .sorted(Comparator.comparing(Address::host).thenComparing(Address::port))
                .toList();
    }

    private static Address slot(ExecutorSummary executor) {
        return new Address(executor.get_host(), executor.get_port());
    }

    /** Why the scheduler has given it no slots, if it has tried and says. */
    @Nullable
    String refusal() {
        String said = info.get_sched_status();
        return !slots().isEmpty() || said == null || said.isBlank() || said.matches("(?s)(Running|Fully|Scheduled).*")
                ? null
                : Hints.printable(said.strip());
    }

    /** Whether each task is open in the slot that it has now. The report of a worker from before a rebalance will not do. */
    boolean isOpen(Progress progress) {
        Map<Address, Set<Integer>> expected = new HashMap<>();
        Set<Integer> reported = progress.opened();
        for (ExecutorSummary executor : info.get_executors()) {
            ExecutorInfo tasks = executor.get_executor_info();
            IntStream.rangeClosed(tasks.get_task_start(), tasks.get_task_end())
                    // In a topology of the user's own, the names have a prefix.
                    .filter(task -> executor.get_component_id().matches(OURS) || reported.contains(task))
                    .forEach(task -> expected.computeIfAbsent(slot(executor), any -> new HashSet<>())
                            .add(task));
        }
        return !expected.isEmpty()
                && expected.entrySet().stream()
                        .allMatch(slot -> progress.workers().stream()
                                .anyMatch(
                                        worker -> worker.port() == slot.getKey().port()
                                                && worker.opened().equals(slot.getValue())));
    }

    /** The failure with which a worker has ended the job. It is the only word from one that cannot use the state. */
    @Nullable
    JobException verdict() {
        return errors().map(error -> Board.failureIn(error.get_error()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** The newest error, without its stack. */
    @Nullable
    String lastError() {
        return errors().reduce((earlier, later) -> later)
                .map(Placement::describe)
                .orElse(null);
    }

    private Stream<ErrorInfo> errors() {
        return info.get_errors().values().stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingInt(ErrorInfo::get_error_time_secs));
    }

    private static String describe(ErrorInfo error) {
        List<String> lines = error.get_error().lines().toList();
        String root = lines.stream()
                .filter(line -> line.startsWith("Caused by: "))
                .reduce((outer, inner) -> inner)
                .map(line -> line.substring("Caused by: ".length()))
                .orElse(lines.isEmpty() ? "" : lines.get(0));
        return Hints.printable(root) + " (in the worker at "
                + new Address(String.valueOf(error.get_host()), error.get_port()) + ", at "
                + Instant.ofEpochSecond(error.get_error_time_secs()) + ")";
    }
}
