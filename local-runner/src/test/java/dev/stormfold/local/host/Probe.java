package dev.stormfold.local.host;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Small spouts and bolts, and the line on which their copies inside Storm report to a test. */
final class Probe implements Serializable {
    private static final AtomicInteger IDS = new AtomicInteger();
    private static final Map<String, BlockingQueue<Object>> EVENTS = new ConcurrentHashMap<>();

    interface Action extends Serializable {
        void on(Tuple tuple, OutputCollector collector, TopologyContext context) throws Exception;
    }

    private final int id = IDS.incrementAndGet();

    void report(String kind, Object event) {
        events(kind).add(event);
    }

    List<Object> await(String kind, int count) throws InterruptedException {
        List<Object> found = new ArrayList<>();
        while (found.size() < count) {
            Object event = events(kind).poll(60, SECONDS);
            if (event == null) {
                throw new AssertionError("expected " + count + " of " + kind + ", but got only " + found);
            }
            found.add(event);
        }
        return found;
    }

    BlockingQueue<Object> events(String kind) {
        return EVENTS.computeIfAbsent(id + kind, key -> new LinkedBlockingQueue<>());
    }

    /** Numbers from 0 go to two bolts that report and ack them. */
    StormTopology acking(int count) {
        return topology(count, (tuple, collector, context) -> {
            report("received", tuple.getValue(0));
            collector.ack(tuple);
        });
    }

    StormTopology topology(int count, Action action) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("numbers", new Numbers(this, count));
        builder.setBolt("act", new Acting(this, action), 2).fieldsGrouping("numbers", new Fields("n"));
        return builder.createTopology();
    }

    static class Numbers extends BaseRichSpout {
        final Probe probe;
        private final int count;
        private transient SpoutOutputCollector collector;
        private int next;

        Numbers(Probe probe, int count) {
            this.probe = probe;
            this.count = count;
        }

        @Override
        public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
            this.collector = collector;
            probe.report("conf", conf);
        }

        @Override
        public void nextTuple() {
            if (next < count) {
                collector.emit(new Values(next, new byte[] {(byte) next}), next);
                next++;
            }
        }

        @Override
        public void ack(Object id) {
            probe.report("acked", id);
        }

        @Override
        public void fail(Object id) {
            probe.report("failed", id);
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("n", "bytes"));
        }
    }

    static class Acting extends BaseRichBolt {
        private final Probe probe;
        private final Action action;
        private transient OutputCollector collector;
        private transient TopologyContext context;

        Acting(Probe probe, Action action) {
            this.probe = probe;
            this.action = action;
        }

        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
            this.context = context;
            this.collector = collector;
        }

        @Override
        public void execute(Tuple tuple) {
            try {
                action.on(tuple, collector, context);
            } catch (Exception e) {
                throw new RuntimeException(e);
            }
        }

        @Override
        public void cleanup() {
            probe.report("cleaned", context.getThisTaskId());
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }
}
