package dev.stormfold.integration.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.stormfold.dev.KafkaBroker;
import dev.stormfold.dev.Postgres;
import dev.stormfold.integration.cluster.SharedCluster;
import dev.stormfold.integration.cluster.Waiting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Storm's own tools submit the jar, and real workers use the parts of it that shading is likeliest to break. */
@ExtendWith(SharedCluster.class)
class StormToolsTest {
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    @TempDir
    Path folder;

    @Test
    void stormJarSubmitsAJobThatReadsEveryCodecBySaslAndWritesSqlite() throws Exception {
        Map<String, String> sasl = Map.of(
                "sasl.enabled.mechanisms",
                "PLAIN",
                "listener.name.sasl_plaintext.plain.sasl.jaas.config",
                LOGIN + "user_ada=\"sesame\";");
        try (KafkaBroker broker = KafkaBroker.start(sasl, "SASL_PLAINTEXT")) {
            broker.createTopic("packed", 1);
            for (String codec : List.of("gzip", "lz4", "snappy", "zstd")) {
                try (KafkaProducer<String, String> producer = broker.producer(Map.of("compression.type", codec))) {
                    producer.send(new ProducerRecord<>("packed", "{\"note\": \"BY " + codec + "\"}"))
                            .get();
                }
            }
            Files.writeString(folder.resolve("packed.yaml"), """
                    input:
                      path: kafka://%s/packed
                      properties:
                        security.protocol: SASL_PLAINTEXT
                        sasl.mechanism: PLAIN
                        sasl.jaas.config: '%s username="ada" password="sesame";'
                    map:
                      key:
                        k: regexp_extract(note, 'by (.*)', 1, 'i')
                    reduce: {n: approx_count_distinct(note), one: median(1)}
                    output: jdbc:sqlite:results.db
                    """.formatted(broker.address("SASL_PLAINTEXT"), LOGIN));

            String printed = new Programs(folder)
                    .stormJar(Jars.TOPOLOGY, "dev.stormfold.jar.Submit packed.yaml --state state --workers 1 --wait");

            assertThat(printed).contains("4 rows");
        }
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("results.db"))) {
            assertThat(rows(database, "packed")).containsExactly("gzip=1", "lz4=1", "snappy=1", "zstd=1");
        }
    }

    @Test
    void fluxSubmitsAJobFileThatWritesPostgresAndThatStatusAndStopFind() throws Exception {
        assumeTrue(Postgres.isInstalled(), Postgres.MISSING);
        try (Postgres server = Postgres.start();
                Connection database = DriverManager.getConnection(server.url(), Postgres.USER, server.password())) {
            Files.writeString(folder.resolve("in.csv"), "k,v\na,1\nb,2\nb,3\nc,9\n");
            Files.writeString(
                    folder.resolve("counts.yaml"), """
                    input: absent.csv
                    where: v < ${below}
                    map: {key: k}
                    reduce: {n: count(*)}
                    output: {url: '%s', user: %s, password: '%s'}
                    storm: {topology.workers: 4, topology.message.timeout.secs: 77}
                    """.formatted(server.url(), Postgres.USER, server.password()));
            Files.writeString(folder.resolve("flux.yaml"), """
                    name: by-flux
                    config: {topology.workers: 3}
                    topologySource:
                      className: dev.stormfold.jar.JobFileSource
                      constructorArgs: [counts.yaml]
                      properties:
                        - {name: inputs, value: [in.csv]}
                        - {name: params, value: {below: 5}}
                        - {name: state, value: 'state, [1]=a+b'}
                        - {name: follow, value: true}
                    """);
            Programs programs = new Programs(folder);

            programs.flux(Jars.TOPOLOGY, "topology.workers=1", "flux.yaml");

            Waiting.until(
                    "the rows",
                    () -> database.getMetaData()
                                    .getTables(null, null, "counts", null)
                                    .next()
                            && rows(database, "counts").equals(List.of("a=1", "b=2")));
            String id = SharedCluster.get()
                    .ask(nimbus -> nimbus.getTopologyInfoByName("by-flux"))
                    .get_id();
            assertThat(SharedCluster.get().<String>ask(nimbus -> nimbus.getTopologyConf(id)))
                    .contains("\"topology.workers\":1,", "\"topology.message.timeout.secs\":77");
            assertThat(programs.stormfold("status by-flux")).contains("by-flux", "[1]=a+b");
            assertThat(programs.stormfold("stop by-flux")).contains("read 4 = 3 mapped + 1 filtered");
            assertThat(SharedCluster.get().workers("by-flux")).isEmpty();
        }
    }

    private static List<String> rows(Connection database, String table) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (ResultSet found = database.createStatement().executeQuery("select k, n from " + table + " order by k")) {
            while (found.next()) {
                rows.add(found.getString(1) + "=" + found.getLong(2));
            }
        }
        return rows;
    }
}
