package dev.stormfold.integration.hdfs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.dev.StormCluster;
import dev.stormfold.integration.cluster.SharedCluster;
import dev.stormfold.integration.process.Command;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(SharedCluster.class)
class HdfsSubmitTest {
    /** The workers have no Hadoop settings, so only what the client sends tells them of the name service and the user. */
    @Test
    void workersReadWriteAndKeepStateInHdfsAsTheirClient(@TempDir Path local) throws Exception {
        MiniHdfs hdfs = MiniHdfs.get();
        StormCluster cluster = SharedCluster.get();
        Path remote = hdfs.newDirectory();
        hdfs.hadoop().setOwner(MiniHdfs.inHadoop(remote), "client", null);
        Files.writeString(local.resolve("job.yaml"), """
                input: ${root}/sales.csv
                map: {key: shop}
                reduce: {sales: count(*), total: sum(price), middle: median(price)}
                output: ${root}/out.csv
                rejects: ${root}/bad.csv
                """);
        String sales = HdfsJobsTest.HEADER + HdfsJobsTest.sales(0, 20_000);
        Files.writeString(local.resolve("sales.csv"), sales);
        Files.writeString(remote.resolve("sales.csv"), sales);
        Command.run(local, "--param root=.", 0);
        Map<String, String> environment =
                new HashMap<>(hdfs.writeSettings(local.resolve("conf"), Map.of("fs.s3a.secret.key", "hunter2")));
        environment.put("HADOOP_USER_NAME", "client");
        String root = "hdfs://" + remote.toUri().getPath();
        String line = "submit job.yaml --wait --name on-hdfs --conf stormfold.start.secs=170 --param root=" + root
                + " --state " + root + "/state --nimbus " + cluster.nimbus()
                + " --jar " + System.getProperty("stormfold.topology.hdfs.jar");

        try (Command submit = Command.of(local, environment, line.split(" ", -1))) {
            assertThat(submit.ends(0).err()).contains("read 20,000 = ");
        }

        assertThat(Files.readString(remote.resolve("out.csv"))).isEqualTo(Files.readString(local.resolve("out.csv")));
        assertThat(Files.readAllLines(remote.resolve("bad.csv")))
                .hasSameSizeAs(Files.readAllLines(local.resolve("bad.csv")));
        assertThat(Files.getOwner(remote.resolve("out.csv")).getName()).isEqualTo("client");
        assertThat(cluster.workerLogs("on-hdfs")).contains("dfs.nameservices").doesNotContain("hunter2");
    }
}
