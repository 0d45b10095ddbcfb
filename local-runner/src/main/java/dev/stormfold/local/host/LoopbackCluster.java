package dev.stormfold.local.host;

import static java.util.Objects.requireNonNull;

import com.codahale.metrics.MetricRegistry;
import dev.stormfold.core.JobException;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.LocalCluster;
import org.apache.storm.ProcessSimulator;
import org.apache.storm.daemon.Shutdownable;
import org.apache.storm.daemon.metrics.reporters.PreparableReporter;
import org.apache.storm.daemon.supervisor.Slot;
import org.apache.storm.daemon.supervisor.StandaloneSupervisor;
import org.apache.storm.daemon.supervisor.Supervisor;
import org.apache.storm.daemon.worker.Worker;
import org.apache.storm.daemon.worker.WorkerState;
import org.apache.storm.generated.SubmitOptions;
import org.apache.storm.generated.TopologyInitialStatus;
import org.apache.storm.generated.WorkerMetrics;
import org.apache.storm.messaging.local.Context;
import org.apache.storm.metricstore.NoOpMetricStore;
import org.apache.storm.metricstore.WorkerMetricsProcessor;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Storm's {@code LocalCluster} with one supervisor, on a {@link LoopbackZooKeeper}. */
final class LoopbackCluster implements Daemons {
    private static final int MOST_WORKERS = 32;
    /** Only a label: the local transport opens no socket. */
    private static final int FIRST_PORT = 1024;
    /** About 23 days, the most that Storm can turn into milliseconds. */
    private static final int NEVER_SECS = 2_000_000;

    private static final Duration STEP_LIMIT = Duration.ofSeconds(10);
    private static final long POLL_MILLIS = 5;

    /** A {@code LocalCluster} takes over {@code storm.home}, every Nimbus client and every local worker in the JVM. */
    private static final Semaphore TURN = new Semaphore(1, true);

    private final Submission submission;
    private final int workerCount;
    /** How to undo each step taken so far, the latest first. */
    private final Deque<HostThreads.Step> undo = new ArrayDeque<>();

    private @Nullable LocalCluster cluster;

    LoopbackCluster(Submission submission) {
        this.submission = submission;
        workerCount = ObjectReader.getInt(submission.settings().get(Config.TOPOLOGY_WORKERS), 1);
        if (workerCount > MOST_WORKERS) {
            throw JobException.invalid("the Storm setting \"" + Config.TOPOLOGY_WORKERS + "\" is " + workerCount
                    + ", but a local cluster has room for " + MOST_WORKERS + "\nAsk for fewer workers.");
        }
    }

    @Override
    public void awaitTurn() throws InterruptedException {
        TURN.acquire();
    }

    @Override
    public void endTurn() {
        TURN.release();
    }

    @Override
    public List<WorkerState> launch(HostThreads threads) throws Exception {
        rehearse();

        File directory = Files.createTempDirectory("stormfold-cluster-").toFile();
        undo.push(() -> Utils.forceDelete(directory.getPath()));

        LoopbackZooKeeper zooKeeper = new LoopbackZooKeeper(new File(directory, "zookeeper"));
        undo.push(zooKeeper::close);
        Map<String, Object> conf = daemonConf(zooKeeper.start());

        SharedSession session = SharedSession.open(conf);
        undo.push(session::end);

        undo.push(MemoryBlobs::clear);
        cluster = new LocalCluster.Builder()
                .withSupervisors(0)
                .withDaemonConf(conf)
                .build();
        undo.push(cluster::close);

        threads.disarm();
        cluster.submitTopologyWithOpts(
                submission.name(),
                submission.settings(),
                submission.copyOfTopology(),
                new SubmitOptions(TopologyInitialStatus.INACTIVE));
        String id = cluster.getClusterState().getTopoId(submission.name()).orElseThrow();
        addSupervisor(cluster, id, new File(directory, "supervisor"), threads);
        return awaitWorkers(id, threads);
    }

    /** A supervisor exits the JVM when a worker fails to start. An embedded worker finds that out with no harm done. */
    private void rehearse() {
        HostThreads threads = new HostThreads();
        EmbeddedWorker rehearsal = new EmbeddedWorker(submission);
        try {
            threads.start(() -> rehearsal.launch(threads));
        } finally {
            rehearsal.stop(threads);
        }
    }

    /** Restates every default, since {@code LocalCluster} departs from some: it turns message timeouts off. */
    private static Map<String, Object> daemonConf(int zooKeeperPort) {
        Map<String, Object> conf = Settings.defaults();
        conf.put(Config.STORM_CLUSTER_STATE_STORE, SharedSession.Factory.class.getName());
        conf.put(Config.STORM_ZOOKEEPER_SERVERS, List.of(SharedStorm.LOOPBACK));
        conf.put(Config.STORM_ZOOKEEPER_PORT, zooKeeperPort);
        conf.put(Config.STORM_LOCAL_HOSTNAME, SharedStorm.LOOPBACK);
        conf.put(DaemonConfig.NIMBUS_BLOBSTORE, MemoryBlobs.class.getName());
        conf.put(DaemonConfig.STORM_METRIC_STORE_CLASS, NoOpMetricStore.class.getName());
        conf.put(DaemonConfig.STORM_METRIC_PROCESSOR_CLASS, NoMetrics.class.getName());
        conf.put(DaemonConfig.STORM_DAEMON_METRICS_REPORTER_PLUGINS, List.of(NoMetrics.class.getName()));
        conf.put(DaemonConfig.NIMBUS_ASSIGNMENTS_SERVICE_THREADS, 1);
        // A local worker cannot be restarted, so a long pause of the JVM must not pass for its death.
        conf.put(Config.SUPERVISOR_WORKER_TIMEOUT_SECS, NEVER_SECS);
        conf.put(DaemonConfig.NIMBUS_TASK_TIMEOUT_SECS, NEVER_SECS);
        conf.put(DaemonConfig.NIMBUS_TASK_LAUNCH_SECS, NEVER_SECS);
        return conf;
    }

    /**
     * {@code LocalCluster.addSupervisor} starts the supervisor before it hands it Nimbus, which on a busy machine
     * exits the JVM, and stops it by a handshake that takes seconds.
     */
    private void addSupervisor(LocalCluster cluster, String id, File directory, HostThreads threads) throws Exception {
        Map<String, Object> conf = cluster.getDaemonConf();
        conf.put(Config.STORM_LOCAL_DIR, directory.getPath());
        conf.put(Config.STORM_WORKERS_ARTIFACTS_DIR, new File(directory, "artifacts").getPath());
        conf.put(
                DaemonConfig.SUPERVISOR_SLOTS_PORTS,
                IntStream.range(FIRST_PORT, FIRST_PORT + workerCount).boxed().toList());
        MemoryBlobs.deliver(id, Path.of(ConfigUtils.supervisorStormDistRoot(conf, id)));
        Supervisor supervisor =
                new Supervisor(conf, new Context(), new StandaloneSupervisor(), cluster.getMetricRegistry());
        undo.push(() -> {
            // Storm would interrupt the executors one by one, and wait for each.
            threads.interrupt(Utils.SmartThread.class::isInstance);
            ProcessSimulator.killAllProcesses();
        });
        undo.push(() -> stop(supervisor, threads));
        supervisor.setLocalNimbus(cluster.getNimbus());
        cluster.getNimbus().addSupervisor(supervisor);
        supervisor.launch();
    }

    private static void stop(Supervisor supervisor, HostThreads threads) throws InterruptedException {
        // Closing interrupts the slots. They nearly always sleep, and elsewhere an interrupt may exit the JVM.
        while (!threads.matching(LoopbackCluster::isBusySlot).isEmpty()) {
            Thread.sleep(POLL_MILLIS);
        }
        supervisor.close();
        supervisor.getHeartbeatExecutor().shutdownNow();
    }

    private static boolean isBusySlot(Thread thread) {
        return thread instanceof Slot && thread.getState() != Thread.State.TIMED_WAITING;
    }

    /** Waits until every task has a worker. A small topology may get fewer workers than it asks for. */
    private List<WorkerState> awaitWorkers(String id, HostThreads threads)
            throws InterruptedException, ReflectiveOperationException {
        while (!threads.crash().isDone()) {
            List<WorkerState> workers = new ArrayList<>();
            Set<Integer> placed = new HashSet<>();
            for (Shutdownable process : ProcessSimulator.getAllProcessHandles()) {
                WorkerState worker = requireNonNull(Internals.state((Worker) process));
                if (worker.getTopologyId().equals(id)) {
                    workers.add(worker);
                    placed.addAll(worker.getLocalTaskIds());
                }
            }
            if (!workers.isEmpty()
                    && placed.containsAll(workers.get(0).getTaskToComponent().keySet())) {
                return workers;
            }
            Thread.sleep(POLL_MILLIS);
        }
        throw threads.crash().join();
    }

    @Override
    public void activate() throws Exception {
        requireNonNull(cluster).activate(submission.name());
    }

    @Override
    public void stop(HostThreads threads) {
        threads.disarm();
        while (!undo.isEmpty()) {
            threads.attempt("stormfold-stop-cluster", STEP_LIMIT, undo.pop());
        }
        threads.end(thread -> !StatsTimer.owns(thread));
    }

    /** Keeps the daemons' metrics out of JMX and away from Nimbus. Public because Storm creates it by name. */
    public static final class NoMetrics implements PreparableReporter, WorkerMetricsProcessor {
        @Override
        public void prepare(MetricRegistry registry, Map<String, Object> conf) {}

        @Override
        public void prepare(Map<String, Object> conf) {}

        @Override
        public void start() {}

        @Override
        public void stop() {}

        @Override
        public void processWorkerMetrics(Map<String, Object> conf, WorkerMetrics metrics) {}
    }
}
