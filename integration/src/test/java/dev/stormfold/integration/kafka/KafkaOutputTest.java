package dev.stormfold.integration.kafka;

import static dev.stormfold.integration.kafka.Kafka.ADMIN;
import static dev.stormfold.integration.kafka.Kafka.BROKER;
import static dev.stormfold.integration.kafka.Started.Flag.STATE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.bolts.kafka.KafkaOutput;
import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.Secret;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.output.BinaryRows;
import dev.stormfold.core.output.Change;
import dev.stormfold.core.output.ChangeSink;
import dev.stormfold.core.output.RowSink;
import dev.stormfold.core.output.Schema;
import dev.stormfold.core.run.Run;
import dev.stormfold.spouts.kafka.KafkaSource;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaOutputTest {
    private static final List<Field> COLUMNS =
            List.of(new Field("k", Type.TEXT, Place.NOWHERE), new Field("n", Type.NUMBER, Place.NOWHERE));

    private final String topic = Kafka.newName();
    private final KafkaOutput output = KafkaOutput.of(BROKER.uri(topic));
    private final Run run = Run.detached();

    @TempDir
    Path folder;

    @AfterEach
    void closeClients() {
        run.close();
    }

    static Schema schema(String writer) {
        return new Schema("job", COLUMNS, List.of(0), true, null, writer);
    }

    private static byte[] row(String key, Integer count) {
        ByteWriter out = new ByteWriter();
        Object[] number = {count == null ? null : BigDecimal.valueOf(count)};
        new BinaryRows(COLUMNS)
                .writeRow(
                        List.of(Values.column(Type.TEXT, new Object[] {key}), Values.column(Type.NUMBER, number)),
                        0,
                        out);
        return out.toArray();
    }

    /** No count means a deletion. */
    static Change change(String key, Integer count) {
        return new Change(key.getBytes(UTF_8), new byte[0], row(key, count), count == null, true, false);
    }

    static String pair(String key, int count) {
        return "{\"k\":\"%s\"}={\"k\":\"%s\",\"n\":%d}".formatted(key, key, count);
    }

    private static void publish(ChangeSink sink, long refresh, Change... changes) {
        sink.take(refresh, List.of(changes));
        Kafka.await("refresh " + refresh, () -> sink.publish(false));
    }

    @Test
    void changesAreKeyedRowsAndTombstonesInACompactedTopic() throws Exception {
        output.check(schema("w"), true);
        assertThat(Kafka.exists(topic)).isFalse();
        ChangeSink sink = output.changes(schema("w"), run);

        publish(sink, 1, change("a", 1), change("b", 2));
        publish(sink, 2);
        publish(sink, 3, change("a", null), new Change(new byte[1], new byte[0], row("b", 2), false, false, true));

        assertThat(Kafka.pairs(topic)).containsExactly(pair("a", 1), pair("b", 2), "{\"k\":\"a\"}=null");
        ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        assertThat(ADMIN.describeConfigs(List.of(resource))
                        .all()
                        .get()
                        .get(resource)
                        .get("cleanup.policy")
                        .value())
                .isEqualTo("compact");
    }

    @Test
    void aRefreshShowsOnceThoughItIsRepeatedOrWasHalfWritten() throws Exception {
        ChangeSink crashed = output.changes(schema("w"), run);
        publish(crashed, 1, change("a", 1));
        try (KafkaProducer<String, String> half =
                BROKER.producer(Map.of("transactional.id", "stormfold-job-" + topic))) {
            half.initTransactions();
            half.beginTransaction();
            half.send(new ProducerRecord<>(topic, "half", "written")).get();

            ChangeSink resumed = output.changes(schema("w"), run);
            resumed.take(1, List.of(change("a", 1)));
            publish(resumed, 2, change("a", 2));

            assertThatThrownBy(half::commitTransaction).isInstanceOf(KafkaException.class);
        }
        assertThat(Kafka.pairs(topic)).containsExactly(pair("a", 1), pair("a", 2));
    }

    @Test
    void aStaleCopyWritesNothingTwiceAndNothingOld() {
        ChangeSink stale = output.changes(schema("w"), run);
        ChangeSink live = output.changes(schema("w"), run);
        publish(stale, 1, change("a", 1));
        publish(live, 2, change("a", 2));
        publish(live, 3, change("a", 3));

        publish(stale, 2, change("a", 2));
        publish(live, 4, change("a", 4));

        assertThat(Kafka.pairs(topic)).containsExactly(pair("a", 1), pair("a", 2), pair("a", 3), pair("a", 4));
    }

    @Test
    void aRunWithOtherStateTakesTheTopicOver() {
        ChangeSink older = output.changes(schema("old"), run);
        ChangeSink newer = output.changes(schema("new"), run);
        publish(older, 7, change("a", 7));
        publish(newer, 1, change("a", 1));

        assertThatThrownBy(() -> publish(older, 8, change("a", 8))).hasMessageContaining("another run has taken over");
        publish(newer, 2, change("a", 2));

        assertThat(Kafka.pairs(topic)).containsExactly(pair("a", 7), pair("a", 1), pair("a", 2));
    }

    @Test
    void oldRowsAreMentionedToANewRunAndNotToOneThatResumes() {
        List<String> notices = new ArrayList<>();
        run.onNotice(notices::add);
        publish(output.changes(schema("old"), run), 1, change("a", 1));
        publish(output.changes(schema("old"), run), 2, change("a", 2));
        assertThat(notices).isEmpty();

        publish(output.changes(schema("fresh"), run), 1, change("b", 1));
        publish(output.changes(new Schema("other", COLUMNS, List.of(0), true, null, "w"), run), 1, change("c", 1));

        assertThat(notices).hasSize(2).allMatch(line -> line.contains("its old rows stay"));
    }

    @Test
    void aJobDoesNotResumeOverAnotherRunOrIntoADeletedTopic() {
        ChangeSink stopped = output.changes(schema("w"), run);
        publish(stopped, 1, change("a", 1));
        Runnable resume = () -> {
            ChangeSink resumed = output.changes(schema("w"), run);
            resumed.restore(stopped.save());
            publish(resumed, 2, change("b", 2));
        };

        publish(output.changes(schema("other"), run), 1, change("a", 5));
        assertThatThrownBy(resume::run).hasMessageContainingAll("another run has taken over", "--fresh");
        assertThat(Kafka.pairs(topic)).containsExactly(pair("a", 1), pair("a", 5));

        Kafka.delete(topic);
        assertThatThrownBy(resume::run).hasMessageContainingAll("has been deleted", "--fresh");
        assertThat(Kafka.exists(topic)).isFalse();
    }

    @Test
    void aTopicDeletedUnderTheJobIsAnError() {
        ChangeSink sink = output.changes(schema("w"), run);
        publish(sink, 1, change("a", 1));

        Kafka.delete(topic);

        assertThatThrownBy(() -> publish(sink, 2, change("b", 2))).hasMessageContaining("has been deleted");
    }

    @Test
    void aTopicMadeAgainUnderTheJobIsAnError() {
        ChangeSink sink = output.changes(schema("w"), run);
        publish(sink, 1, change("a", 1));

        Kafka.delete(topic);
        BROKER.createTopic(topic, 1);

        assertThatThrownBy(() -> publish(sink, 2, change("b", 2))).hasMessageContaining("has been deleted");
        assertThat(Kafka.pairs(topic)).isEmpty();
    }

    @Test
    void aJobMayNotWriteATopicThatItReads() {
        String source = Kafka.newTopic(1);
        String otherName = BROKER.uri(source).replace("127.0.0.1", "localhost");
        Map<String, String> inputsByOutput =
                Map.of(BROKER.uri(source), source, otherName, source, BROKER.uri(source + "-totals"), source + "*");

        inputsByOutput.forEach((written, read) -> {
            String job = "input: " + BROKER.uri(read) + "\nreduce: {n: count(*)}\noutput: " + written + "\n";
            for (Started.Flag flag : List.of(STATE, Started.Flag.FOLLOW)) {
                try (Started started = new Started(folder, job, flag)) {
                    assertThat(started.failure()).hasMessageContaining("would take its own results for input");
                }
            }
        });
        assertThat(KafkaSource.of(BROKER.uri(source)).wouldRead(source, () -> "another cluster"))
                .isFalse();
    }

    @Test
    void aLargeResultIsWrittenOnceThoughItIsGivenTwice() {
        int rows = 50_000;
        for (int time = 0; time < 2; time++) {
            RowSink sink = output.rows(schema("w"), run);
            for (int i = 0; i < rows; i++) {
                byte[] row = row("key" + i, i);
                sink.write(row, 0, row.length);
            }
            sink.complete();
            assertThat(Kafka.exists(topic)).isEqualTo(time > 0);
            Kafka.await("the result", sink::publish);
        }

        assertThat(Kafka.pairs(topic))
                .isEqualTo(IntStream.range(0, rows)
                        .mapToObj(i -> pair("key" + i, i))
                        .toList());
    }

    @Test
    void aRowThatIsTooLargeIsAnErrorAndNotRetried() {
        ChangeSink sink = output.changes(schema("w"), run);

        assertThatThrownBy(() -> publish(sink, 1, change("k".repeat(1 << 20), 1)))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("cannot write " + topic, "max.request.size");
    }

    @Test
    void whatCannotBeExactIsRefused() {
        assertThatThrownBy(() -> output.check(new Schema("job", COLUMNS, List.of(), false, null, "w"), true))
                .hasMessageContaining("lack their window or key");
        assertThatThrownBy(() -> output.property("acks", Secret.of("1"))).hasMessageContaining("acks must be all");
        assertThatThrownBy(() -> output.property("linger.ms", Secret.of("soon")).check(schema("w"), true))
                .hasMessageContaining("linger.ms");
        assertThatThrownBy(() -> KafkaOutput.of(BROKER.uri("a,b"))).hasMessageContaining("one topic");
    }

    @Test
    void aFinishedJobThatRunsAgainAddsNothing() {
        String source = Kafka.newTopic(1);
        Kafka.sendKeys(source, 0, "b", "a", "b");
        String job = KafkaReadingTest.input(source) + "reduce: {n: count(*)}\noutput: " + BROKER.uri(topic) + "\n";

        for (int time = 0; time < 2; time++) {
            try (Started started = new Started(folder, job, STATE)) {
                assertThat(started.end().read()).isEqualTo(3);
            }
            Kafka.sendKeys(source, 0, "past the end");
        }

        assertThat(Kafka.pairs(topic)).containsExactly("{}={\"n\":3}");
    }
}
