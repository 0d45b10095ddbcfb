package dev.stormfold.benchmarks.peers;

import dev.stormfold.benchmarks.peers.RecordTopology.Outlet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;

/**
 * Storm with an acked tuple per record, on two workers of a real cluster. It submits the jar that {@code storm.jar}
 * names, with the settings in {@code storm.options} over its own, and prints the milliseconds from the first tuple to
 * the last ack.
 */
public final class StormClusterPeer {
    private static final String NAME = "tuple-per-record";
    private static final int WORKERS = 2;

    private StormClusterPeer() {}

    public static void main(String[] args) throws Exception {
        Peer.main(StormClusterPeer::run, args);
    }

    private static void run(Query query, Path input, Path output) throws Exception {
        Shelf times = new Shelf(Files.createTempDirectory("times").toString());
        Shelf results = new Shelf(Files.createTempDirectory("results").toString());
        RecordSpout spout = new RecordSpout(query, input.toString(), true, times);
        StormSubmitter.submitTopology(NAME, settings(), RecordTopology.of(spout, query, true, results));

        LongSummaryStatistics span = new LongSummaryStatistics();
        try (Writer out = Files.newBufferedWriter(output)) {
            out.append(query.header).append('\n');
            for (int task = 0; task < RecordTopology.TASKS; task++) {
                Stream.of(times.take(task).split(" ", -1))
                        .mapToLong(Long::parseLong)
                        .forEach(span);
            }
            for (int task = 0; task < RecordTopology.TASKS; task++) {
                out.append(results.take(task));
            }
        }
        try (NimbusClient nimbus =
                NimbusClient.Builder.withConf(Utils.readStormConfig()).build()) {
            KillOptions atOnce = new KillOptions();
            atOnce.set_wait_secs(0);
            nimbus.getClient().killTopologyWithOpts(NAME, atOnce);
        }
        System.out.println(span.getMax() - span.getMin());
    }

    private static Config settings() {
        Config config = RecordTopology.settings();
        config.setNumWorkers(WORKERS);
        config.setNumAckers(WORKERS);
        // The spout replays nothing, so a slow tuple must not time out.
        config.setMessageTimeoutSecs(3600);
        // Enough for many batches to be on their way at once, and queues that hold them all without back-pressure.
        config.setMaxSpoutPending(50_000);
        config.put(Config.TOPOLOGY_EXECUTOR_RECEIVE_BUFFER_SIZE, 1 << 18);
        config.put(Config.TOPOLOGY_TRANSFER_BUFFER_SIZE, 1 << 18);
        config.put(Config.TOPOLOGY_TRANSFER_BATCH_SIZE, 1000);
        return config;
    }

    /** A directory with a file for each task. */
    private record Shelf(String directory) implements Outlet {
        @Override
        public void put(int task, CharSequence text) {
            try {
                Path aside = Files.writeString(Path.of(directory, task + ".part"), text);
                Files.move(aside, file(task), StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        String take(int task) throws IOException, InterruptedException {
            while (!Files.exists(file(task))) {
                Thread.sleep(200);
            }
            return Files.readString(file(task));
        }

        private Path file(int task) {
            return Path.of(directory, Integer.toString(task));
        }
    }
}
