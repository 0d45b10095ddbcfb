package dev.stormfold.spouts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.stormfold.core.board.Board;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.task.WorkerTopologyContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlacementTest {
    @TempDir
    Path state;

    @Test
    void theFirstDealHoldsAfterTasksMoveButNotForTheNextSubmission() {
        assertThat(agree("job-1", context(Map.of(7, "A", 8, "B")))).containsExactly(1);
        assertThat(agree("job-1", context(Map.of(7, "B", 8, "A")))).containsExactly(1);
        assertThat(agree("job-2", context(Map.of(7, "B", 8, "A")))).containsExactly(0);
    }

    @Test
    void aWorkerWithNoAckerDealsByItsOwnHostAtLast() {
        TopologyContext context = context(Map.of());
        when(context.getThisWorkerTasks()).thenReturn(List.of(8));

        assertThat(agree("job-1", context)).containsExactly(1);
    }

    /** Deals one lane, which is on host b. */
    private int[] agree(String topology, TopologyContext context) {
        return Placement.agree(
                Board.of(state.toString(), topology), "deal", hosts -> new int[] {hosts.indexOf("b")}, context);
    }

    private static TopologyContext context(Map<Integer, String> nodes) {
        Map<Integer, NodeInfo> places = new HashMap<>();
        nodes.forEach((task, node) -> places.put(task, new NodeInfo(node, Set.of(6700L))));
        TopologyContext context = mock();
        when(context.getThisComponentId()).thenReturn("read");
        when(context.getComponentTasks("read")).thenReturn(List.of(8, 7));
        WorkerTopologyContext worker = mock();
        when(worker.getAssignmentId()).thenReturn("B");
        when(worker.getTaskToNodePort()).thenReturn(new AtomicReference<>(places));
        when(worker.getNodeToHost()).thenReturn(new AtomicReference<>(Map.of("A", "a", "B", "b")));
        when(context.getResource(WorkerView.NAME)).thenReturn(worker);
        return context;
    }
}
