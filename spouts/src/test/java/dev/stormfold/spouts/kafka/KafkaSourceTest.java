package dev.stormfold.spouts.kafka;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.stormfold.core.JobException;
import dev.stormfold.core.Secret;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.kafka.common.TopicPartition;
import org.apache.storm.kafka.spout.FirstPollOffsetStrategy;
import org.apache.storm.kafka.spout.KafkaSpoutConfig;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs no broker. */
class KafkaSourceTest {
    private static final KafkaSource SALES = KafkaSource.of("kafka://localhost:9092/sales");

    @ParameterizedTest
    @CsvSource({
        "kafka://localhost/sales, host and port",
        "kafka://localhost:70000/sales, host and port",
        "'kafka://localhost:9092,/sales', host and port",
        "kafka://localhost:9092, names no topic",
        "kafka://localhost:9092/a/b, not the name of a topic",
        "kafka://ada:sesame@localhost:9092/sales, as properties",
        "kafka://localhost:9092/sales?password=sesame, as properties"
    })
    void aBadAddressIsRefused(String uri, String says) {
        assertThatThrownBy(() -> KafkaSource.of(uri))
                .isInstanceOf(JobException.class)
                .hasMessageContaining(says)
                .hasMessageNotContaining("sesame");
    }

    @ParameterizedTest
    @CsvSource({
        "isolation.level, read_uncommitted",
        "auto.offset.reset, earliest",
        "enable.auto.commit, true",
        "allow.auto.create.topics, true",
        "value.deserializer, some.Avro",
        "bootstrap.servers, localhost:9093"
    })
    void aPropertyThatBreaksExactnessIsRefused(String name, String value) {
        assertThatThrownBy(() -> SALES.property(name, Secret.of(value))).hasMessageStartingWith(name);
    }

    @Test
    void secretsAreInNoIdentityAndThoseOfTheEnvironmentInNoTopology() {
        KafkaSource source = SALES.property("ssl.key.password", Secret.fromEnvironment("PATH"))
                .property("ssl.keystore.password", Secret.of("sesame"));

        assertThat(source.identity()).isEqualTo(SALES.identity());
        assertThat(source + " " + source.brokers()).doesNotContain("sesame");
        assertThat(new String(Utils.javaSerialize(source.spout(List.of())), ISO_8859_1))
                .contains("ssl.key.password")
                .doesNotContain(System.getenv("PATH"));
    }

    @Test
    void stateOutlastsAMoveOfBrokersButNotOtherTopics() {
        String identity = KafkaSource.of("kafka://localhost:1/a,b").follow(true).identity();

        assertThat(KafkaSource.of("kafka://localhost:2/b,a").follow(true).identity())
                .isEqualTo(identity);
        assertThat(KafkaSource.of("kafka://localhost:1/a").follow(true).identity())
                .isNotEqualTo(identity);
    }

    @Test
    void theStockSpoutsSettingsCarryOver() {
        KafkaSource source = KafkaSource.of(KafkaSpoutConfig.builder("localhost:1, localhost:2", Pattern.compile("s.*"))
                .setProp("group.id", "tills")
                .setProp("fetch.min.bytes", 10)
                .setFirstPollOffsetStrategy(FirstPollOffsetStrategy.TIMESTAMP)
                .setStartTimeStamp(1000)
                .build());

        assertThat(source).hasToString("kafka://localhost:1,localhost:2/s.*");
        assertThat(source.start()).isEqualTo(1000);
        assertThat(source.forJob("job").groupId()).isEqualTo("tills");
        assertThat(source.brokers().properties()).containsOnlyKeys("group.id", "fetch.min.bytes");
    }

    @Test
    void aPartitionKeepsItsTaskAsOthersAreAdded() {
        List<TopicPartition> all = new ArrayList<>();
        List<Set<TopicPartition>> before = shares(all);
        for (int i = 0; i < 24; i++) {
            all.add(new TopicPartition("topic" + (3 - i % 4), i / 4));

            List<Set<TopicPartition>> after = shares(all);

            assertThat(after.stream().flatMap(Set::stream)).containsExactlyInAnyOrderElementsOf(all);
            for (int task = 0; task < 3; task++) {
                assertThat(after.get(task).containsAll(before.get(task))).isTrue();
            }
            before = after;
        }
        assertThat(before).allSatisfy(share -> assertThat(share).hasSize(8));
    }

    private static List<Set<TopicPartition>> shares(List<TopicPartition> all) {
        TopologyContext context = mock(TopologyContext.class);
        when(context.getComponentTasks(null)).thenReturn(Collections.nCopies(3, 0));
        when(context.getThisTaskIndex()).thenReturn(0, 1, 2);
        return Collections.nCopies(3, new StablePartitioner()).stream()
                .map(partitioner -> partitioner.getPartitionsForThisTask(all, context))
                .toList();
    }
}
