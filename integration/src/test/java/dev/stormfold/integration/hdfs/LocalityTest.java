package dev.stormfold.integration.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.input.Deal;
import dev.stormfold.core.input.DividedFiles;
import dev.stormfold.core.input.Share;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.storage.Storage;
import dev.stormfold.topologies.Job;
import dev.stormfold.topologies.Reducers;
import dev.stormfold.topologies.Sinks;
import dev.stormfold.topologies.Sources;
import dev.stormfold.topologies.testing.JobDriver;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A mini cluster of its own, whose DataNodes are all on loopback but have names. */
class LocalityTest {
    private static final List<String> HOSTS = List.of("one", "two", "three");
    private static final int BLOCK = 1 << 20;

    @Test
    void eachBlockIsALaneOnAHostThatHoldsIt(@TempDir Path home) throws IOException {
        Configuration settings = new HdfsConfiguration();
        try (MiniDFSCluster cluster = new MiniDFSCluster.Builder(
                        settings, home.resolve("data").toFile())
                .numDataNodes(HOSTS.size())
                .hosts(HOSTS.toArray(String[]::new))
                .build()) {
            cluster.waitActive();
            write(cluster.getFileSystem(), "/in/a.txt", 500_000);
            write(cluster.getFileSystem(), "/in/b.txt", 300_000);
            String input = "hdfs://127.0.0.1:" + cluster.getNameNodePort() + "/in";
            List<Storage.Block> blocks = new ArrayList<>(Storage.blocks(Storage.path(input + "/a.txt")));
            blocks.addAll(Storage.blocks(Storage.path(input + "/b.txt")));
            Job job = Job.read(Sources.lines(input))
                    .map(line -> line)
                    .reduce(Reducers.count())
                    .write(Sinks.csv(home.resolve("counts.csv")));
            Source.Files source = (Source.Files) job.plan().sources().get(0);

            int lanes = source.lanes(2, HOSTS.size());
            List<Share> shares = DividedFiles.split(source, lanes).shares();
            int[] tasks = Deal.of(shares, HOSTS);

            assertThat(lanes).isEqualTo(8).isEqualTo(blocks.size());
            for (int lane = 0; lane < lanes; lane++) {
                assertThat(shares.get(lane).bytes()).isEqualTo(blocks.get(lane).length());
                assertThat(HOSTS)
                        .filteredOn(blocks.get(lane).hosts()::contains)
                        .containsExactly(HOSTS.get(tasks[lane]));
            }
            JobDriver.create().run(job.parallelism(lanes, 1, 1));
            assertThat(Files.readAllLines(home.resolve("counts.csv")))
                    .hasSize(2)
                    .endsWith("ten bytes,800000");
        }
    }

    private static void write(DistributedFileSystem hdfs, String name, int lines) throws IOException {
        try (OutputStream out = hdfs.create(new org.apache.hadoop.fs.Path(name), true, 4096, (short) 1, BLOCK)) {
            out.write("ten bytes\n".repeat(lines).getBytes(UTF_8));
        }
    }
}
