package dev.stormfold.spouts;

import static java.util.Objects.requireNonNull;

import dev.stormfold.core.board.Board;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.task.WorkerTopologyContext;

/**
 * Which task reads each lane of files that are stored on the workers' own hosts. Tasks move when workers die, and two
 * that dealt differently would leave a lane unread. So the first deal is put on the board, and holds for the submission.
 */
final class Placement {
    private static final String UNKNOWN = "";
    private static final int LOOKS = 20;
    private static final long LOOK_NANOS = 100_000_000;

    private Placement() {}

    /** The index of each lane's task. The dealer is given the hosts of the tasks, by index. */
    static int[] agree(Board board, String name, Function<List<String>, int[]> dealer, TopologyContext context) {
        List<String> hosts = hostsOfTasks(context);
        byte[] deal = board.decision(name);
        // Another worker may know more.
        for (int look = 0; deal == null && hosts.contains(UNKNOWN) && look < LOOKS; look++) {
            LockSupport.parkNanos(LOOK_NANOS);
            deal = board.decision(name);
        }
        if (deal == null) {
            ByteWriter own = new ByteWriter();
            Arrays.stream(dealer.apply(hosts)).forEach(own::writeCount);
            deal = board.decide(name, own.toArray());
        }
        IntStream.Builder tasks = IntStream.builder();
        for (ByteReader in = new ByteReader(deal); in.hasMore(); ) {
            tasks.add(in.readSize());
        }
        return tasks.build().toArray();
    }

    /** Storm tells a worker only of the tasks that it sends to. Those are all the spouts' if it has an acker, as most have. */
    private static List<String> hostsOfTasks(TopologyContext context) {
        if (!(context.getResource(WorkerView.NAME) instanceof WorkerTopologyContext worker)) {
            return Collections.nCopies(
                    context.getComponentTasks(context.getThisComponentId()).size(), UNKNOWN);
        }
        Map<Integer, NodeInfo> places =
                requireNonNull(worker.getTaskToNodePort().get());
        Map<String, String> hosts = requireNonNull(worker.getNodeToHost().get());
        List<String> byIndex = new ArrayList<>();
        for (int task : new TreeSet<>(context.getComponentTasks(context.getThisComponentId()))) {
            NodeInfo place = places.get(task);
            String own = context.getThisWorkerTasks().contains(task) ? worker.getAssignmentId() : UNKNOWN;
            byIndex.add(hosts.getOrDefault(place == null ? own : place.get_node(), UNKNOWN));
        }
        return byIndex;
    }
}
