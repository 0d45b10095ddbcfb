package dev.stormfold.topologies.testing;

import dev.stormfold.core.run.Run;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spout.ISpout;
import org.apache.storm.spout.ISpoutOutputCollector;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.IOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** Plays Storm's part for a job's topology: a copy of each component per task, groupings, acks, timeouts and ticks. */
final class Simulation {
    /** With a tenth of all messages lost, a job that is not stuck gets somewhere long before this many timeouts. */
    private static final int MOST_TIMEOUTS = 100_000;

    private final Tasks tasks;
    private final Network network;
    private final List<ISpout> spouts = new ArrayList<>();
    private final Map<Integer, IBolt> bolts = new TreeMap<>();
    private final List<AckTree> trees = new ArrayList<>();
    private final IdentityHashMap<Tuple, Edge> unacked = new IdentityHashMap<>();

    private record Edge(AckTree tree, Object id) {}

    Simulation(StormTopology topology, Map<String, Object> settings, Network network) {
        this.tasks = new Tasks(topology, settings);
        this.network = network;
        for (int task : tasks.all()) {
            Object component = tasks.newComponent(task);
            if (component instanceof ISpout spout) {
                spouts.add(spout);
                spout.open(settings, tasks.context(task), new SpoutOutputCollector(new FromSpout(task, spout)));
            } else {
                bolts.put(task, (IBolt) component);
                ((IBolt) component).prepare(settings, tasks.context(task), new OutputCollector(new FromBolt(task)));
            }
        }
    }

    void runUntilOver(Run run) {
        int timeouts = 0;
        while (!run.isOver()) {
            spouts.forEach(ISpout::nextTuple);
            if (network.isEmpty() || network.timesOutEarly()) {
                if (++timeouts > MOST_TIMEOUTS) {
                    throw new IllegalStateException("the job is stuck: timeouts bring it no nearer to its end");
                }
                timeOut();
            } else {
                network.deliverOne();
            }
        }
    }

    private void timeOut() {
        trees.forEach(AckTree::fail);
        trees.clear();
        bolts.forEach((task, bolt) -> bolt.execute(tasks.tick(task)));
    }

    private List<Integer> send(int from, String stream, List<Object> values, @Nullable AckTree tree) {
        List<Integer> targets = tasks.targets(from, stream, values);
        for (int target : targets) {
            Edge edge = tree == null ? null : new Edge(tree, tree.add());
            network.send(() -> {
                Tuple tuple = tasks.tuple(from, stream, values);
                if (edge != null) {
                    unacked.put(tuple, edge);
                }
                Objects.requireNonNull(bolts.get(target)).execute(tuple);
            });
        }
        return targets;
    }

    private static UnsupportedOperationException unused() {
        return new UnsupportedOperationException("a job's components do not call this");
    }

    private final class FromSpout implements ISpoutOutputCollector {
        private final int task;
        private final ISpout spout;

        FromSpout(int task, ISpout spout) {
            this.task = task;
            this.spout = spout;
        }

        @Override
        public List<Integer> emit(String stream, List<Object> values, Object id) {
            AckTree tree = new AckTree(() -> spout.ack(id), () -> spout.fail(id));
            trees.removeIf(AckTree::hasEnded);
            trees.add(tree);
            return send(task, stream, values, tree);
        }

        @Override
        public void emitDirect(int target, String stream, List<Object> values, Object id) {
            throw unused();
        }

        @Override
        public long getPendingCount() {
            throw unused();
        }

        @Override
        public void flush() {}

        /** The run has the error already. */
        @Override
        public void reportError(Throwable error) {}
    }

    private final class FromBolt implements IOutputCollector {
        private final int task;

        FromBolt(int task) {
            this.task = task;
        }

        @Override
        public List<Integer> emit(String stream, @Nullable Collection<Tuple> anchors, List<Object> values) {
            Edge anchor =
                    anchors == null ? null : unacked.get(anchors.iterator().next());
            return send(task, stream, values, anchor == null ? null : anchor.tree());
        }

        @Override
        public void ack(Tuple tuple) {
            Edge edge = unacked.remove(tuple);
            if (edge != null) {
                network.send(() -> edge.tree().ack(edge.id()));
            }
        }

        @Override
        public void emitDirect(int target, String stream, Collection<Tuple> anchors, List<Object> values) {
            throw unused();
        }

        @Override
        public void fail(Tuple tuple) {
            throw unused();
        }

        @Override
        public void resetTimeout(Tuple tuple) {
            throw unused();
        }

        @Override
        public void flush() {}

        /** The run has the error already. */
        @Override
        public void reportError(Throwable error) {}
    }
}
