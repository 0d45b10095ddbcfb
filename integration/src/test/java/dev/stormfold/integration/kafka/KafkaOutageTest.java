package dev.stormfold.integration.kafka;

import static dev.stormfold.integration.kafka.Kafka.BROKER;
import static dev.stormfold.integration.kafka.Started.Flag.FOLLOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.bolts.kafka.KafkaOutput;
import dev.stormfold.core.Secret;
import dev.stormfold.core.output.ChangeSink;
import dev.stormfold.core.run.Run;
import dev.stormfold.spouts.kafka.KafkaSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class KafkaOutageTest {
    private static final String IMPATIENT = "properties: {default.api.timeout.ms: 1500}";

    @TempDir
    Path folder;

    @TempDir
    Path otherFolder;

    @AfterEach
    void leaveTheBrokerUp() {
        BROKER.startAgain();
    }

    /** One restart serves for all of this, since it takes seconds. */
    @Test
    @Timeout(100) // A client left to its own limits would wait for a minute at each step.
    void jobsOutlastARestartButNotTheLossOfALog() throws IOException {
        String topic = Kafka.newTopic(2);
        String results = Kafka.newName();
        String doomed = Kafka.newTopic(1);
        Kafka.sendKeys(topic, 0, "a");
        Kafka.sendKeys(doomed, 0, "a", "a");
        String job = KafkaReadingTest.input(topic, IMPATIENT) + KafkaReadingTest.BY_KEY + "parallelism: 2\n"
                + "output: {url: '" + BROKER.uri(results) + "'}\n";
        String other = KafkaReadingTest.input(doomed) + KafkaReadingTest.BY_KEY;
        Secret patience = Secret.of("1000");
        KafkaOutput output = KafkaOutput.of(BROKER.uri(Kafka.newName())).property("default.api.timeout.ms", patience);
        List<String> notices = new ArrayList<>();

        try (Started run = new Started(folder, job, FOLLOW);
                Started loser = new Started(otherFolder, other, FOLLOW);
                Run writing = Run.detached()) {
            writing.onNotice(notices::add);
            Kafka.await(
                    "a result",
                    () -> Kafka.exists(results) && !Kafka.pairs(results).isEmpty());
            loser.awaitRows("a,2");
            run.notices.clear();

            BROKER.stop();
            wipe(doomed);
            ChangeSink sink = output.changes(KafkaOutputTest.schema("w"), writing);
            sink.take(1, List.of(KafkaOutputTest.change("b", 1)));
            assertThat(List.of(sink.publish(false), sink.publish(false))).containsOnly(false);
            assertThatThrownBy(KafkaSource.of(BROKER.uri(topic)).property("default.api.timeout.ms", patience)::check)
                    .hasMessageStartingWith("cannot reach Kafka at " + BROKER.address());
            assertThatThrownBy(() -> output.check(KafkaOutputTest.schema("w"), true))
                    .hasMessageStartingWith("cannot reach Kafka at " + BROKER.address());
            run.awaitNotice("is away");

            BROKER.startAgain();
            Kafka.sendKeys(topic, 1, "a");
            Kafka.await("a result", () -> Kafka.pairs(results).size() > 1);
            Kafka.await("the sink", () -> sink.publish(false));
            run.awaitNotice("is back; reading");

            assertThat(run.stop().read()).isEqualTo(2);
            assertThat(Kafka.pairs(results))
                    .containsExactly(KafkaOutputTest.pair("a", 1), KafkaOutputTest.pair("a", 2));
            assertThat(run.notices).filteredOn(line -> line.contains("reading")).hasSize(2);
            assertThat(notices)
                    .satisfiesExactly(
                            line -> assertThat(line).contains("is away"),
                            line -> assertThat(line).contains("is back"));
            assertThat(loser.failure())
                    .hasMessageStartingWith(doomed + " partition 0: the log was truncated, so offsets 0 to 1 are lost");
        }
    }

    /** As a disk that lost its last writes would. */
    private static void wipe(String topic) throws IOException {
        try (Stream<Path> files = Files.list(Kafka.FOLDER.resolve("data").resolve(topic + "-0"))) {
            for (Path file : files.toList()) {
                if (!file.endsWith("partition.metadata")) {
                    Files.delete(file);
                }
            }
        }
    }
}
