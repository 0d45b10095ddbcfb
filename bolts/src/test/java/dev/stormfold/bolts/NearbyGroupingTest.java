package dev.stormfold.bolts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;
import static org.mockito.Mockito.withSettings;

import dev.stormfold.core.lane.Message;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.task.WorkerTopologyContext;
import org.junit.jupiter.api.Test;

class NearbyGroupingTest {
    private static final int CHUNKS = 2000;

    /** Storm's view of tasks on workers, where the senders come first. It returns the chunks by sender's and mapper's worker. */
    private static double[][] deal(double[] shares, List<Integer> senders, List<Integer> mappers) {
        List<Integer> workers =
                Stream.concat(senders.stream(), mappers.stream()).toList();
        Map<Integer, NodeInfo> places = new HashMap<>();
        for (int task = 0; task < workers.size(); task++) {
            places.put(task, new NodeInfo("host", Set.of((long) workers.get(task))));
        }
        int count = Collections.max(workers) + 1;
        double[][] dealt = new double[count][count];
        for (int sender = 0; sender < senders.size(); sender++) {
            int here = senders.get(sender);
            WorkerTopologyContext context =
                    mock(WorkerTopologyContext.class, withSettings().stubOnly());
            when(context.getTaskToNodePort()).thenReturn(new AtomicReference<>(places));
            when(context.getComponentTasks("read")).thenReturn(range(0, senders.size()));
            when(context.getThisWorkerTasks())
                    .thenReturn(range(0, workers.size()).stream()
                            .filter(task -> workers.get(task) == here)
                            .toList());
            NearbyGrouping grouping = new NearbyGrouping(shares);
            grouping.prepare(context, new GlobalStreamId("read", "default"), range(senders.size(), workers.size()));
            for (int number = 0; number < CHUNKS; number++) {
                List<Object> chunk = new Message(sender, number, 0, false, 0, new byte[0], new byte[0]).toValues();
                int target = grouping.chooseTasks(sender, chunk).get(0);
                dealt[here][workers.get(target)] +=
                        shares[sender] / Arrays.stream(shares).sum() / CHUNKS;
            }
        }
        return dealt;
    }

    private static List<Integer> range(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }

    @Test
    void chunksStayAtHomeWhenEveryWorkerReadsAboutAsMuch() {
        double[][] dealt = deal(new double[] {52, 48}, List.of(0, 1), List.of(0, 1, 0, 1));

        assertThat(dealt[0][1] + dealt[1][0]).isZero();
    }

    @Test
    void aWorkerThatReadsTooMuchSendsOnlyTheExcessAndOnlyToThoseWithRoom() {
        double[][] dealt = deal(new double[] {3, 1}, List.of(0, 1), List.of(0, 1, 2, 3));

        assertThat(dealt[0]).containsExactly(new double[] {0.25, 0, 0.25, 0.25}, within(0.005));
        assertThat(dealt[1]).containsExactly(new double[] {0, 0.25, 0, 0}, within(0.005));
    }

    @Property(seed = "1", shrinking = ShrinkingMode.OFF, tries = 100)
    void noWorkerMapsMuchMoreThanItsShareWhereverTheTasksAre(@ForAll long seed) {
        Random random = new Random(seed);
        int workers = 1 + random.nextInt(6);
        List<Integer> senders =
                random.ints(1 + random.nextInt(8), 0, workers).boxed().toList();
        List<Integer> mappers =
                random.ints(1 + random.nextInt(12), 0, workers).boxed().toList();
        double[] shares = random.doubles(senders.size())
                .map(share -> share < 0.2 ? 0 : share)
                .toArray();
        shares[0] += 0.1;

        double[][] dealt = deal(shares, senders, mappers);

        for (int worker = 0; worker < dealt.length; worker++) {
            int to = worker;
            double share = (double) Collections.frequency(mappers, worker) / mappers.size();
            assertThat(Arrays.stream(dealt).mapToDouble(from -> from[to]).sum())
                    .isLessThanOrEqualTo(1.15 * share + 0.005);
        }
    }
}
