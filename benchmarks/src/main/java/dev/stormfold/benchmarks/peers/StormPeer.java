package dev.stormfold.benchmarks.peers;

import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.LocalCluster;
import org.apache.storm.metricstore.NoOpMetricStore;
import org.apache.storm.shade.org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/** Storm with a tuple per record, on {@code LocalCluster}, tuned for throughput: one worker, and batches. */
public final class StormPeer {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final int TASKS = Runtime.getRuntime().availableProcessors();

    /** Each bolt task leaves its rows here. They share this JVM, so results need not travel as tuples. */
    private static final BlockingQueue<StringBuilder> RESULTS = new LinkedBlockingQueue<>();

    private StormPeer() {}

    public static void main(String[] args) throws Exception {
        Peer.main((query, input, output) -> run(query, input, output, false), args);
    }

    /** The same, with every tuple tracked by an acker. */
    public static final class Acked {
        private Acked() {}

        public static void main(String[] args) throws Exception {
            Peer.main((query, input, output) -> run(query, input, output, true), args);
        }
    }

    private static void run(Query query, Path input, Path output, boolean acked) throws Exception {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "error");
        TopologyBuilder topology = new TopologyBuilder();
        topology.setSpout("records", new RecordSpout(query, input.toString(), acked), TASKS);
        topology.setBolt("totals", new TotalsBolt(query, acked), TASKS)
                .fieldsGrouping("records", new Fields("key"))
                .allGrouping("records", RecordSpout.END_STREAM);

        Config config = new Config();
        // One worker loses no tuples, and its full queues hold the spouts back.
        config.setNumWorkers(1);
        config.setNumAckers(acked ? 1 : 0);
        if (acked) {
            // Enough for many batches to be on their way at once.
            config.setMaxSpoutPending(50_000);
        }
        config.put(Config.TOPOLOGY_PRODUCER_BATCH_SIZE, 1000);
        config.put(Config.TOPOLOGY_BATCH_FLUSH_INTERVAL_MILLIS, 50);
        config.put(Config.TOPOLOGY_STATS_SAMPLE_RATE, 0.0005);
        config.put(Config.TOPOLOGY_SPOUT_RECVQ_SKIPS, 8);
        config.put(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, true);
        // An idle executor sleeps at once, which leaves its core to a busy one.
        config.put(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT, 0);
        config.put(Config.TOPOLOGY_BACKPRESSURE_WAIT_PROGRESSIVE_LEVEL2_COUNT, 0);

        startCluster().submitTopology("benchmark", config, topology.createTopology());
        try (Writer out = Files.newBufferedWriter(output)) {
            out.append(query.header).append('\n');
            for (int task = 0; task < TASKS; task++) {
                out.append(RESULTS.take());
            }
        }
    }

    private static LocalCluster startCluster() throws Exception {
        return new LocalCluster.Builder()
                .withSupervisors(1)
                .withDaemonConf(Map.of(
                        Config.STORM_ZOOKEEPER_SERVERS, List.of(LOOPBACK.getHostAddress()),
                        Config.STORM_ZOOKEEPER_PORT, startZooKeeper(),
                        DaemonConfig.STORM_METRIC_STORE_CLASS, NoOpMetricStore.class.getName()))
                .build();
    }

    /** Returns its port. The ZooKeeper that {@code LocalCluster} would start listens on every interface. */
    private static int startZooKeeper() throws IOException, InterruptedException {
        System.setProperty("zookeeper.forceSync", "no");
        Path data = Files.createTempDirectory("zookeeper");
        ServerCnxnFactory server = ServerCnxnFactory.createFactory(new InetSocketAddress(LOOPBACK, 0), 0);
        server.startup(new ZooKeeperServer(data.toFile(), data.toFile(), 2000));
        return server.getLocalPort();
    }

    private static final class TotalsBolt extends BaseRichBolt {
        private final Query query;
        private final Map<Object, Totals> totalsByKey = new HashMap<>();
        private final Set<Integer> endedSpouts = new HashSet<>();
        private final boolean acked;
        private OutputCollector collector;

        TotalsBolt(Query query, boolean acked) {
            this.query = query;
            this.acked = acked;
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}

        @Override
        public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void execute(Tuple tuple) {
            boolean isEndMark = tuple.size() == 0;
            if (!isEndMark) {
                totalsByKey
                        .computeIfAbsent(tuple.getValue(0), key -> new Totals())
                        .add(tuple.getLong(1));
                if (acked) {
                    collector.ack(tuple);
                }
            } else if (endedSpouts.add(tuple.getSourceTask()) && endedSpouts.size() == TASKS) {
                StringBuilder rows = new StringBuilder();
                totalsByKey.forEach((key, totals) -> rows.append(query.format(key, totals)));
                RESULTS.add(rows);
            }
        }
    }
}
