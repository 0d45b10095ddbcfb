package dev.stormfold.local.host;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.daemon.worker.Worker;
import org.apache.storm.daemon.worker.WorkerState;
import org.apache.storm.generated.Assignment;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.Supervisor;
import org.apache.storm.generated.SupervisorAssignments;
import org.apache.storm.generated.SupervisorWorkerHeartbeat;
import org.apache.storm.messaging.local.Context;
import org.apache.storm.utils.JCQueue;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** One Storm worker that runs every task, with stand-ins for the daemons around it. */
final class EmbeddedWorker implements Daemons {
    private static final String NODE = "embedded";
    /** Only a label: the local transport opens no socket. */
    private static final int PORT = 1024;

    private static final Duration SHUTDOWN_LIMIT = Duration.ofSeconds(5);

    private final Submission submission;
    private @Nullable WorkerConf conf;
    private @Nullable Worker worker;
    private boolean started;

    EmbeddedWorker(Submission submission) {
        this.submission = submission;
    }

    @Override
    public List<WorkerState> launch(HostThreads threads) throws Exception {
        conf = new WorkerConf(submission);
        worker = new UnwatchedWorker(conf, new FixedSupervisor(assignment(conf)));
        worker.start();
        started = true;
        return List.of(requireNonNull(Internals.state(worker)));
    }

    /** Deals each component's tasks to its executors, as Nimbus does. */
    private static Assignment assignment(WorkerConf conf) throws InvalidTopologyException {
        StormTopology whole = StormCommon.systemTopology(conf.topologyConf(), conf.topology());
        Map<Integer, String> owners = new TreeMap<>(StormCommon.stormTaskInfo(conf.topology(), conf.topologyConf()));
        NodeInfo here = new NodeInfo(NODE, Set.of((long) PORT));
        Map<List<Long>, NodeInfo> executors = new HashMap<>();
        for (Map.Entry<String, List<Integer>> tasks : Utils.reverseMap(owners).entrySet()) {
            int count = WorkerConf.executors(Utils.getComponentCommon(whole, tasks.getKey()));
            for (List<Integer> share : Utils.partitionFixed(count, tasks.getValue())) {
                executors.put(List.of((long) share.get(0), (long) share.get(share.size() - 1)), here);
            }
        }
        Assignment assignment = new Assignment("");
        assignment.set_node_host(Map.of(NODE, SharedStorm.LOOPBACK));
        assignment.set_executor_node_port(executors);
        return assignment;
    }

    @Override
    public void activate() {
        requireNonNull(conf).activate();
    }

    @Override
    public void stop(HostThreads threads) {
        threads.disarm();
        // Storm would interrupt the executors one by one, and wait for each.
        threads.interrupt(Utils.SmartThread.class::isInstance);
        threads.attempt("stormfold-stop-worker", SHUTDOWN_LIMIT, this::shutDown);
        threads.end(HostThreads::isStorms);
    }

    private void shutDown() throws ReflectiveOperationException {
        if (worker == null) {
            return;
        }
        if (!started) {
            Internals.giveNoExecutors(worker);
            WorkerState state = Internals.state(worker);
            if (state != null) {
                state.getExecutorReceiveQueueMap().values().forEach(JCQueue::close);
            }
        }
        worker.shutdown();
    }

    /** Sends no heartbeats: nobody would read them, and they would need a disk. */
    private static final class UnwatchedWorker extends Worker {
        UnwatchedWorker(WorkerConf conf, Supervisor.Iface supervisor) throws IOException {
            super(conf, new Context(), conf.id(), NODE, 0, PORT, conf.id(), () -> () -> supervisor);
        }

        @Override
        public void doHeartBeat() {}

        @Override
        public void doExecutorHeartbeats() {}
    }

    private record FixedSupervisor(Assignment assignment) implements Supervisor.Iface {
        @Override
        public Assignment getLocalAssignmentForStorm(String id) {
            return assignment;
        }

        @Override
        public void sendSupervisorAssignments(SupervisorAssignments assignments) {}

        @Override
        public void sendSupervisorWorkerHeartbeat(SupervisorWorkerHeartbeat heartbeat) {}
    }
}
