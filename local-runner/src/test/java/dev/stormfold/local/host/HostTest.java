package dev.stormfold.local.host;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.stormfold.core.JobException;
import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.TupleUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HostTest {
    private static final Set<String> LOOPBACK = Set.of("0100007F", "0000000000000000FFFF00000100007F");

    private final Probe probe = new Probe();
    private Set<String> before;

    @BeforeEach
    void noteTraces() throws IOException {
        before = Traces.now();
    }

    @AfterEach
    void nothingIsLeftBehind() throws IOException {
        assertThat(Traces.now()).filteredOn(trace -> !before.contains(trace)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void tuplesFlowAndAreAckedWithNoPortOpenToOtherMachines(Host host) throws Exception {
        try (RunningTopology running = host.start("../ফলাফল 2.0: a\\b" + "x".repeat(300), probe.acking(50), Map.of())) {
            assertThat(probe.await("received", 50)).containsExactlyInAnyOrderElementsOf(numbers(50));
            assertThat(probe.await("acked", 50)).containsExactlyInAnyOrderElementsOf(numbers(50));

            assumeTrue(Traces.canSeeSockets());
            assertThat(Traces.listeningAddresses())
                    .hasSize(host == Host.EMBEDDED ? 0 : 1)
                    .isSubsetOf(LOOPBACK);
        }
        assertThat(probe.events("cleaned")).hasSize(2);
    }

    @ParameterizedTest
    @EnumSource
    void ticksComeAndUnackedTuplesTimeOut(Host host) throws Exception {
        Probe probe = this.probe;
        StormTopology topology =
                probe.topology(1, (tuple, collector, context) -> probe.report("tick " + TupleUtils.isTick(tuple), 1));
        Map<String, Object> settings =
                Map.of(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1, Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 1);

        try (RunningTopology running = host.start("", topology, settings)) {
            assertThat(probe.await("tick true", 2)).hasSize(2);
            assertThat(probe.await("failed", 1)).containsExactly(0);
        }
    }

    @ParameterizedTest
    @EnumSource
    void onlyTheClusterSpreadsTasksOverWorkers(Host host) throws Exception {
        Probe probe = this.probe;
        StormTopology topology = probe.topology(20, (tuple, collector, context) -> {
            probe.report("worker", context.getThisWorkerPort());
            probe.report("received", (int) tuple.getBinary(1)[0]);
            collector.ack(tuple);
        });

        try (RunningTopology running = host.start("two", topology, Map.of(Config.TOPOLOGY_WORKERS, 2))) {
            assertThat(probe.await("acked", 20)).containsExactlyInAnyOrderElementsOf(numbers(20));
            assertThat(probe.await("received", 20)).containsExactlyInAnyOrderElementsOf(numbers(20));
            assertThat(Set.copyOf(probe.await("worker", 20))).hasSize(host == Host.EMBEDDED ? 1 : 2);
        }
    }

    @Test
    void tasksShareTheExecutorsThatTheTopologyAsksFor() throws Exception {
        Probe probe = this.probe;
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("numbers", new Probe.Numbers(probe, 1));
        Probe.Action action = (tuple, collector, context) ->
                probe.report("thread", Thread.currentThread().getName());
        builder.setBolt("act", new Probe.Acting(probe, action), 2)
                .setNumTasks(5)
                .allGrouping("numbers");

        try (RunningTopology running = Host.EMBEDDED.start("tasks", builder.createTopology(), Map.of())) {
            assertThat(Set.copyOf(probe.await("thread", 5))).hasSize(2);
        }
        assertThat(probe.events("cleaned")).hasSize(5);
    }

    @Test
    void embeddedWorkersRunSideBySideAndOneAfterAnother() throws Exception {
        try (RunningTopology outer = Host.EMBEDDED.start("same", probe.acking(1), Map.of())) {
            for (int count = 1; count <= 10; count++) {
                Probe inner = new Probe();
                try (RunningTopology running = Host.EMBEDDED.start("same", inner.acking(count), Map.of())) {
                    assertThat(inner.await("acked", count)).containsExactlyInAnyOrderElementsOf(numbers(count));
                }
            }
            assertThat(probe.await("acked", 1)).containsExactly(0);
            assertThat(probe.events("cleaned")).isEmpty();
        }
    }

    @Test
    void aPartBatchIsFlushed() throws Exception {
        try (RunningTopology running =
                Host.EMBEDDED.start("batches", probe.acking(3), Map.of(Config.TOPOLOGY_PRODUCER_BATCH_SIZE, 10))) {
            assertThat(probe.await("acked", 3)).containsExactlyInAnyOrderElementsOf(numbers(3));
        }
    }

    @Test
    void anEmbeddedWorkerSerializesWhenAskedTo() throws Exception {
        Map<String, Object> settings = Map.of(Config.TOPOLOGY_TESTING_ALWAYS_TRY_SERIALIZE, true);

        try (RunningTopology running = Host.EMBEDDED.start("kryo", probe.acking(3), settings)) {
            assertThat(probe.await("acked", 3)).containsExactlyInAnyOrderElementsOf(numbers(3));
        }
    }

    @Test
    void aSecondClusterWaitsForTheFirstAndMayGiveUp() throws Exception {
        Probe second = new Probe();
        FutureTask<RunningTopology> patient =
                new FutureTask<>(() -> Host.LOCAL_CLUSTER.start("second", second.acking(1), Map.of()));
        FutureTask<RunningTopology> impatient =
                new FutureTask<>(() -> Host.LOCAL_CLUSTER.start("third", new Probe().acking(1), Map.of()));
        Thread waiting = new Thread(patient);
        Thread givingUp = new Thread(impatient);

        try (RunningTopology first = Host.LOCAL_CLUSTER.start("first", probe.acking(1), Map.of())) {
            waiting.start();
            givingUp.start();
            while (waiting.getState() != Thread.State.WAITING) {
                Thread.onSpinWait();
            }
            givingUp.interrupt();
            givingUp.join();

            assertThatThrownBy(impatient::get).hasCause(JobException.interrupted());
            assertThat(probe.await("acked", 1)).containsExactly(0);
            assertThat(patient).isNotDone();
        }
        try (RunningTopology running = patient.get()) {
            assertThat(second.await("acked", 1)).containsExactly(0);
        }
        waiting.join();
    }

    @ParameterizedTest
    @EnumSource
    void anInterruptedThreadStopsABusyBoltAndABlockedSpout(Host host) throws Exception {
        Probe probe = this.probe;
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("numbers", new Probe.Numbers(probe, 1));
        builder.setSpout("blocked", new Blocked(probe));
        Probe.Action stubborn = (tuple, collector, context) -> {
            probe.report("stuck", "bolt");
            for (int interrupts = 0; interrupts < 4; ) {
                try {
                    new CountDownLatch(1).await();
                } catch (InterruptedException e) {
                    interrupts++;
                }
            }
        };
        builder.setBolt("busy", new Probe.Acting(probe, stubborn)).shuffleGrouping("numbers");
        RunningTopology running = host.start("stuck", builder.createTopology(), Map.of());
        CompletableFuture<JobException> crash = new CompletableFuture<>();
        running.onCrash(crash::complete);
        probe.await("stuck", 2);

        Thread.currentThread().interrupt();
        running.close();
        running.close();

        assertThat(Thread.interrupted()).isTrue();
        assertThat(crash).isNotDone();
    }

    @Test
    void anInterruptedThreadStartsNothing() {
        StormTopology topology = probe.acking(1);
        Thread.currentThread().interrupt();

        assertThatThrownBy(() -> Host.EMBEDDED.start("interrupted", topology, Map.of()))
                .hasMessage(JobException.interrupted().getMessage());
        assertThat(Thread.interrupted()).isTrue();
    }

    @ParameterizedTest
    @EnumSource
    void anExceptionInABoltIsReportedAndTheJvmLives(Host host) throws Exception {
        StormTopology topology = probe.topology(1, (tuple, collector, context) -> {
            throw new IllegalStateException("out of cheese");
        });
        CompletableFuture<JobException> crash = new CompletableFuture<>();

        try (RunningTopology running = host.start("crash", topology, Map.of())) {
            running.onCrash(crash::complete);

            assertThat(crash.get(60, SECONDS))
                    .hasMessageContaining("act-executor")
                    .hasMessageEndingWith("failed: java.lang.IllegalStateException: out of cheese");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aBoltThatReportsAnErrorGoesOn(Host host) throws Exception {
        StormTopology topology = probe.topology(1, (tuple, collector, context) -> {
            collector.reportError(new IllegalStateException("low on cheese"));
            collector.ack(tuple);
        });

        try (RunningTopology running = host.start("report", topology, Map.of())) {
            assertThat(probe.await("acked", 1)).containsExactly(0);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWorkerThatFailsHalfwayIsAFailedJob(Host host) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("unreadable", new Unreadable(probe));
        StormTopology topology = builder.createTopology();

        assertThatThrownBy(() -> host.start("halfway", topology, Map.of()))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("cannot be read back");
    }

    @ParameterizedTest
    @EnumSource
    void queuesTooSmallForTheirBatchesAreAFailedJob(Host host) {
        StormTopology topology = probe.acking(1);
        Map<String, Object> settings = Map.of(Config.TOPOLOGY_PRODUCER_BATCH_SIZE, 30_000);

        assertThatThrownBy(() -> host.start("batches", topology, settings))
                .isInstanceOf(JobException.class)
                .hasMessageContaining(Config.TOPOLOGY_PRODUCER_BATCH_SIZE);
    }

    @Test
    void aTopologyThatOnlyNimbusRefusesIsAnInvalidJob() {
        StormTopology topology = probe.acking(1);
        Map<String, Object> settings = Map.of(Config.TOPOLOGY_BLOBSTORE_MAP, Map.of("absent", Map.of()));

        assertThatThrownBy(() -> Host.LOCAL_CLUSTER.start("blobs", topology, settings))
                .isInstanceOfSatisfying(
                        JobException.class, e -> assertThat(e.kind()).isEqualTo(JobException.Kind.INVALID))
                .hasMessageContaining("absent");
    }

    private static List<Integer> numbers(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    private static final class Blocked extends Probe.Numbers {
        Blocked(Probe probe) {
            super(probe, 0);
        }

        @Override
        public void nextTuple() {
            try {
                Pipe silent = Pipe.open();
                try (Pipe.SinkChannel unused = silent.sink()) {
                    probe.report("stuck", "spout");
                    silent.source().read(ByteBuffer.allocate(1));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static final class Unreadable extends Probe.Numbers {
        Unreadable(Probe probe) {
            super(probe, 0);
        }

        private void readObject(ObjectInputStream in) throws IOException {
            throw new InvalidObjectException("cannot be read back");
        }
    }
}
