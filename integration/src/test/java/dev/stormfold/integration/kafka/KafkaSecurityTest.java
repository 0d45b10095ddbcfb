package dev.stormfold.integration.kafka;

import static dev.stormfold.integration.kafka.Kafka.ADMIN;
import static dev.stormfold.integration.kafka.Kafka.BROKER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.bolts.kafka.KafkaOutput;
import dev.stormfold.core.JobException;
import dev.stormfold.core.Secret;
import dev.stormfold.spouts.kafka.KafkaSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaSecurityTest {
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required username=\""
            + Kafka.USER + "\" password=";

    @TempDir
    Path folder;

    private static String uri(String protocol, String topic) {
        return "kafka://" + BROKER.address(protocol) + "/" + topic;
    }

    private static KafkaSource withLogin(String topic, String password) {
        return KafkaSource.of(uri("SASL_PLAINTEXT", topic))
                .property("security.protocol", Secret.of("SASL_PLAINTEXT"))
                .property("sasl.mechanism", Secret.of("PLAIN"))
                .property("sasl.jaas.config", Secret.of(LOGIN + password + ";"));
    }

    @Test
    void aJobReadsBySaslAndWritesByTlsAndShowsNoPassword() throws Exception {
        String topic = Kafka.newTopic(1);
        String results = Kafka.newName();
        Kafka.sendKeys(topic, 0, "a", "a");
        Files.writeString(folder.resolve("job.yaml"), """
                input:
                  path: %s
                  properties:
                    security.protocol: SASL_PLAINTEXT
                    sasl.mechanism: PLAIN
                    sasl.jaas.config: '%s"${env:KAFKA_PASSWORD}";'
                    plugin.secret: ${env:KAFKA_PASSWORD}
                map: {key: k}
                reduce: {n: count(*)}
                output:
                  path: %s
                  properties:
                    security.protocol: SSL
                    ssl.truststore.location: %s
                    ssl.truststore.password: %s
                """.formatted(
                        uri("SASL_PLAINTEXT", topic), LOGIN, uri("SSL", results), Kafka.KEYS, Kafka.PASSWORD));
        Path log = folder.resolve("log");
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        "dev.stormfold.cli.Main",
                        "run",
                        "job.yaml",
                        "--state=state",
                        "--verbose")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        command.environment().put("KAFKA_PASSWORD", Kafka.PASSWORD);

        Process process = command.start();
        try {
            assertThat(process.waitFor())
                    .as(() -> Kafka.call(() -> Files.readString(log)))
                    .isZero();
        } finally {
            process.destroyForcibly();
        }

        assertThat(Kafka.pairs(results)).containsExactly(KafkaOutputTest.pair("a", 2));
        assertThat(Files.readString(log)).contains("sasl.jaas.config = [hidden]");
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(file -> Files.isRegularFile(file) && !file.endsWith("job.yaml")))
                    .hasSizeGreaterThan(3)
                    .allSatisfy(file -> assertThat(Files.readString(file, ISO_8859_1))
                            .as(file.toString())
                            .doesNotContain(Kafka.PASSWORD));
        }
    }

    @Test
    void aRefusedOrMalformedLoginIsExplainedWithoutThePassword() {
        String topic = Kafka.newTopic(1);

        assertThatThrownBy(withLogin(topic, "\"guess-1234\"")::check)
                .hasMessageContaining("Invalid username or password")
                .hasMessageNotContaining("guess")
                .hasNoCause();
        assertThatThrownBy(withLogin(topic, "unquoted guess")::check)
                .hasMessageContaining("sasl.jaas.config is missing or malformed")
                .hasMessageNotContaining("guess")
                .hasNoCause();
    }

    @Test
    void aBrokerThatIsNotTrustedIsRefused() {
        KafkaSource source =
                KafkaSource.of(uri("SSL", Kafka.newTopic(1))).property("security.protocol", Secret.of("SSL"));

        assertThatThrownBy(source::check).isInstanceOf(JobException.class).hasMessageContaining("SSL handshake failed");
    }

    @Test
    void aTopicThatMayNotBeMadeIsAnError() throws Exception {
        String topic = Kafka.newName();
        ADMIN.createAcls(List.of(
                        mayDescribe(new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL)),
                        mayDescribe(new ResourcePattern(ResourceType.CLUSTER, "kafka-cluster", PatternType.LITERAL))))
                .all()
                .get();
        KafkaOutput output = KafkaOutput.of(uri("SASL_PLAINTEXT", topic))
                .property("security.protocol", Secret.of("SASL_PLAINTEXT"))
                .property("sasl.mechanism", Secret.of("PLAIN"))
                .property("sasl.jaas.config", Secret.of(LOGIN + '"' + Kafka.PASSWORD + "\";"));

        assertThatThrownBy(() -> output.check(KafkaOutputTest.schema("w"), true))
                .hasMessageContainingAll("has no topic " + topic + ", and will not make it", "cleanup.policy=compact");
    }

    /** Once a resource has a rule, whatever no rule allows is denied. */
    private static AclBinding mayDescribe(ResourcePattern resource) {
        return new AclBinding(
                resource,
                new AccessControlEntry("User:" + Kafka.USER, "*", AclOperation.DESCRIBE, AclPermissionType.ALLOW));
    }
}
