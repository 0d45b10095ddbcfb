package dev.stormfold.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.dev.StormCluster;
import dev.stormfold.dev.StormCluster.Worker;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.topology.TopologyBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;

@EnabledOnOs(OS.LINUX)
@ExtendWith(SharedCluster.class)
class DevClusterTest {
    private record Listener(InetAddress address, int port) {}

    @Test
    void everyListenerIsOnLoopback() throws Exception {
        StormCluster cluster = SharedCluster.get();
        submitStormsOwnSpout(cluster);
        String kafka = cluster.kafka();
        List<Worker> workers = cluster.awaitWorkers("words", 2);
        for (Worker worker : workers) {
            Waiting.until("a worker to listen", () -> !listeners(worker.pid()).isEmpty());
        }

        List<Listener> all = new ArrayList<>();
        for (long pid : cluster.pids()) {
            all.addAll(listeners(pid));
        }

        // ZooKeeper, Nimbus, two supervisors, the broker, and two workers with their log writers.
        assertThat(cluster.pids()).hasSize(9);
        assertThat(all).hasSizeGreaterThanOrEqualTo(8).allMatch(one -> one.address.isLoopbackAddress());
        assertThat(all.stream().map(one -> one.address.getHostAddress() + ":" + one.port))
                .contains(cluster.nimbus(), kafka)
                .containsAll(workers.stream()
                        .map(worker -> "127.0.0.1:" + worker.port())
                        .toList());
    }

    @Test
    void theWildcardAddressIsNotTakenForLoopback() throws IOException {
        assertThat(listener("00000000:1A0B")).isEqualTo(new Listener(InetAddress.getByAddress(new byte[4]), 6667));
        assertThat(listener("0".repeat(32) + ":1A0B").address.isLoopbackAddress())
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

    /** The TCP sockets on which a process listens, and all its UDP sockets that have no peer. */
    private static List<Listener> listeners(long pid) throws IOException {
        Path process = Path.of("/proc/" + pid);
        Set<String> open = new HashSet<>();
        try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    open.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closedSince) {
                    // It listens no more.
                }
            }
        }
        List<Listener> found = new ArrayList<>();
        for (String table : List.of("tcp", "tcp6", "udp", "udp6")) {
            Path file = process.resolve("net").resolve(table);
            for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
                String[] cells = line.strip().split(" +", -1);
                String listening = table.startsWith("tcp") ? "0A" : "07";
                if (cells[3].equals(listening) && open.contains("socket:[" + cells[9] + "]")) {
                    found.add(listener(cells[1]));
                }
            }
        }
        return found;
    }

    /** The kernel prints an address as 32-bit words in the machine's byte order. */
    private static Listener listener(String hex) throws IOException {
        int colon = hex.indexOf(':');
        ByteBuffer address = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
        for (int at = 0; at < colon; at += 8) {
            address.putInt(Integer.parseUnsignedInt(hex, at, at + 8, 16));
        }
        return new Listener(InetAddress.getByAddress(address.array()), Integer.parseInt(hex.substring(colon + 1), 16));
    }
}
