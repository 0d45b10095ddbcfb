package dev.stormfold.benchmarks.peers;

import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.LocalCluster;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.metricstore.NoOpMetricStore;
import org.apache.storm.shade.org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;

/** Storm with a tuple per record, on {@code LocalCluster}, tuned for throughput: one worker, and batches. */
public final class StormPeer {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    /** Each bolt task leaves its rows here. They share this JVM, so results need not travel as tuples. */
    private static final BlockingQueue<CharSequence> RESULTS = new LinkedBlockingQueue<>();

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
        Config config = RecordTopology.settings();
        // One worker loses no tuples, and its full queues hold the spouts back.
        config.setNumWorkers(1);
        config.setNumAckers(acked ? 1 : 0);
        if (acked) {
            // Enough for many batches to be on their way at once.
            config.setMaxSpoutPending(50_000);
        }
        StormTopology topology = RecordTopology.of(
                new RecordSpout(query, input.toString(), acked, null), query, acked, (task, rows) -> RESULTS.add(rows));

        startCluster().submitTopology("benchmark", config, topology);
        try (Writer out = Files.newBufferedWriter(output)) {
            out.append(query.header).append('\n');
            for (int task = 0; task < RecordTopology.TASKS; task++) {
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
}
