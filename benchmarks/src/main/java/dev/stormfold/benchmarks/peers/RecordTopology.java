package dev.stormfold.benchmarks.peers;

import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/** Storm with a tuple per record: spouts that parse, and bolts that total by key. */
final class RecordTopology {
    static final int TASKS = Math.max(2, Runtime.getRuntime().availableProcessors());

    /** Where a task leaves what it has found, so that results need not travel as tuples. */
    interface Outlet extends Serializable {
        void put(int task, CharSequence text);
    }

    private RecordTopology() {}

    static StormTopology of(RecordSpout spout, Query query, boolean acked, Outlet results) {
        TopologyBuilder topology = new TopologyBuilder();
        topology.setSpout("records", spout, TASKS);
        topology.setBolt("totals", new TotalsBolt(query, acked, results), TASKS)
                .fieldsGrouping("records", new Fields("key"))
                .allGrouping("records", RecordSpout.END_STREAM);
        return topology.createTopology();
    }

    /** Returns the settings that raise throughput on any number of workers. */
    static Config settings() {
        Config config = new Config();
        config.put(Config.TOPOLOGY_PRODUCER_BATCH_SIZE, 1000);
        config.put(Config.TOPOLOGY_BATCH_FLUSH_INTERVAL_MILLIS, 50);
        config.put(Config.TOPOLOGY_STATS_SAMPLE_RATE, 0.0005);
        config.put(Config.TOPOLOGY_SPOUT_RECVQ_SKIPS, 8);
        config.put(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, true);
        // An idle executor sleeps at once, which leaves its core to a busy one.
        config.put(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT, 0);
        config.put(Config.TOPOLOGY_BACKPRESSURE_WAIT_PROGRESSIVE_LEVEL2_COUNT, 0);
        return config;
    }

    private static final class TotalsBolt extends BaseRichBolt {
        private final Query query;
        private final Map<Object, Totals> totalsByKey = new HashMap<>();
        private final Set<Integer> endedSpouts = new HashSet<>();
        private final boolean acked;
        private final Outlet results;
        private OutputCollector collector;
        private int index;
        private int spouts;

        TotalsBolt(Query query, boolean acked, Outlet results) {
            this.query = query;
            this.acked = acked;
            this.results = results;
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}

        @Override
        public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector collector) {
            this.collector = collector;
            index = context.getThisTaskIndex();
            spouts = context.getComponentTasks("records").size();
        }

        @Override
        public void execute(Tuple tuple) {
            boolean isEndMark = tuple.size() == 1;
            if (!isEndMark) {
                totalsByKey
                        .computeIfAbsent(tuple.getValue(0), key -> new Totals())
                        .add(tuple.getLong(1));
            } else if (tuple.getBoolean(0) && endedSpouts.add(tuple.getSourceTask()) && endedSpouts.size() == spouts) {
                StringBuilder rows = new StringBuilder();
                totalsByKey.forEach((key, totals) -> rows.append(query.format(key, totals)));
                results.put(index, rows);
            }
            if (acked) {
                collector.ack(tuple);
            }
        }
    }
}
