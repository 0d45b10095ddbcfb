package dev.stormfold.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.dev.StormCluster;
import dev.stormfold.dev.StormCluster.Worker;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;

@EnabledOnOs(OS.LINUX)
@ExtendWith(SharedCluster.class)
class DevClusterTest {
    @Test
    void everyListenerIsOnLoopback() throws Exception {
        StormCluster cluster = SharedCluster.get();
        submitStormsOwnSpout(cluster);
        String kafka = cluster.kafka();
        List<Worker> workers = cluster.awaitWorkers("words", 2);
        for (Worker worker : workers) {
            Waiting.until(
                    "a worker to listen", () -> !Listener.allOf(worker.pid()).isEmpty());
        }

        List<Listener> all = new ArrayList<>();
        for (long pid : cluster.pids()) {
            all.addAll(Listener.allOf(pid));
        }

        // ZooKeeper, Nimbus, two supervisors, the broker, and two workers with their log writers.
        assertThat(cluster.pids()).hasSize(9);
        assertThat(all)
                .hasSizeGreaterThanOrEqualTo(8)
                .allMatch(one -> one.address().isLoopbackAddress());
        assertThat(all.stream().map(one -> one.address().getHostAddress() + ":" + one.port()))
                .contains(cluster.nimbus(), kafka)
                .containsAll(workers.stream()
                        .map(worker -> "127.0.0.1:" + worker.port())
                        .toList());
    }

    @Test
    void theWildcardAddressIsNotTakenForLoopback() throws IOException {
        assertThat(Listener.parse("00000000:1A0B"))
                .isEqualTo(new Listener(InetAddress.getByAddress(new byte[4]), 6667));
        assertThat(Listener.parse("0".repeat(32) + ":1A0B").address().isLoopbackAddress())
                .isFalse();
    }

    /** It needs no class of ours, so its jar is empty. */
    private static void submitStormsOwnSpout(StormCluster cluster) throws IOException {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("word", new TestWordSpout(), 2);
        String jar = cluster.ask(nimbus -> {
            String upload = nimbus.beginFileUpload();
            nimbus.finishFileUpload(upload);
            return upload;
        });
        new JarOutputStream(Files.newOutputStream(Path.of(jar)), new Manifest()).close();
        cluster.ask(nimbus -> {
            nimbus.submitTopology("words", jar, "{\"topology.workers\": 2}", builder.createTopology());
            return null;
        });
    }
}
