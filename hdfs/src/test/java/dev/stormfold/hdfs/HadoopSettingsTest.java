package dev.stormfold.hdfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HadoopSettingsTest {
    @TempDir
    Path directory;

    @Test
    void workersAreSentWhatAClientNeedsAndNoSecret() throws IOException {
        Map<String, String> needed = Map.of(
                "fs.defaultFS", "hdfs://prod",
                "dfs.nameservices", "prod",
                "dfs.namenode.rpc-address.prod.a", "127.0.0.1:8020",
                "dfs.client.use.datanode.hostname", "true");
        Map<String, String> site = new HashMap<>(needed);
        site.put("fs.s3a.secret.key", "hunter2");
        site.put("fs.azure.account.key.mine", "hunter2");
        site.put("dfs.client.keystore.password", "hunter2");
        site.put("ha.zookeeper.auth", "digest:me:hunter2");

        Map<String, String> sent = new HashMap<>(new HdfsFiles(write(site)).settings());

        assertThat(sent.remove("stormfold.hdfs.user")).isNotBlank();
        assertThat(sent).isEqualTo(needed);
    }

    @Test
    void aWorkerActsAsItsClientAndFillsGapsFromItsOwnFiles() throws IOException {
        String own = write(Map.of("dfs.replication", "2", "dfs.blocksize", "1m"));

        HadoopSettings worker =
                new HadoopSettings(own, Map.of("dfs.replication", "5", "stormfold.hdfs.user", "client"));

        assertThat(worker.forClient().get("dfs.replication")).isEqualTo("5");
        assertThat(worker.forClient().get("dfs.blocksize")).isEqualTo("1m");
        assertThat(worker.user().getUserName()).isEqualTo("client");
    }

    @Test
    void theDefaultFileSystemFillsInAMissingHost() throws IOException {
        assertThat(new HdfsFiles(write(Map.of("fs.defaultFS", "hdfs://prod/"))).path("hdfs:///a"))
                .hasToString("hdfs://prod/a");
        assertThatThrownBy(() -> new HdfsFiles(null).path("hdfs:///a"))
                .hasMessageContaining("fs.defaultFS, which is \"file:///\"");
    }

    @Test
    void aBadDirectoryIsNamed() throws IOException {
        assertThatThrownBy(() -> new HdfsFiles(directory + "/none").path("hdfs:///a"))
                .hasMessageStartingWith("HADOOP_CONF_DIR is " + directory + "/none, which is not a directory");
        assertThatThrownBy(() -> new HdfsFiles(directory.toString()).path("hdfs:///a"))
                .hasMessageContaining("has no core-site.xml");
        Path torn = Files.writeString(directory.resolve("hdfs-site.xml"), "<configuration><property>");
        assertThatThrownBy(() -> new HdfsFiles(directory.toString()).path("hdfs:///a"))
                .hasMessageStartingWith("cannot read " + torn);
    }

    private String write(Map<String, String> settings) throws IOException {
        StringBuilder xml = new StringBuilder("<configuration>");
        settings.forEach((name, value) ->
                xml.append("<property><name>" + name + "</name><value>" + value + "</value></property>"));
        Files.writeString(directory.resolve("core-site.xml"), xml + "</configuration>");
        return directory.toString();
    }
}
