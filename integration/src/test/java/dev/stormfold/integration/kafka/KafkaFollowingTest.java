package dev.stormfold.integration.kafka;

import static dev.stormfold.integration.kafka.Kafka.BROKER;
import static dev.stormfold.integration.kafka.Started.Flag.FOLLOW;
import static dev.stormfold.integration.kafka.Started.Flag.SKIP_LOST;
import static dev.stormfold.integration.kafka.Started.Flag.STATE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.JobException;
import dev.stormfold.core.run.Counts;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Surroundings;
import dev.stormfold.core.state.Store;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs that follow topics, stop and resume. */
class KafkaFollowingTest {
    private static final String BY_KEY = KafkaReadingTest.BY_KEY;
    private static final String COUNT = "reduce: {n: count(*)}\n";
    private static final String FIRST_MINUTE = "2025-03-01T10:00:00Z,2025-03-01T10:01:00Z,";

    @TempDir
    Path folder;

    private static String input(String topic, String... options) {
        return KafkaReadingTest.input(topic, options);
    }

    /** Follows until these rows show. */
    private Counts follow(String job, String... rows) {
        try (Started run = new Started(folder, job, FOLLOW)) {
            run.awaitRows(rows);
            return run.stop();
        }
    }

    private static String compactedTopic() {
        return Kafka.newTopic(
                1, Map.of("cleanup.policy", "compact", "segment.ms", "86400000", "min.cleanable.dirty.ratio", "0"));
    }

    /** An aborted record of a later day starts a new segment, which frees the first for compaction. */
    private static void compactTo(String topic, Long... offsets) {
        Kafka.transact(false, List.of(new ProducerRecord<>(topic, 0, 3 * 86_400_000L, "z", "z")));
        Kafka.await(
                "compaction",
                () -> Kafka.read(topic).stream()
                        .map(ConsumerRecord::offset)
                        .toList()
                        .equals(List.of(offsets)));
    }

    private static void sendOld(String topic, String keys) {
        Kafka.send(keys.chars()
                .mapToObj(Character::toString)
                .map(key -> new ProducerRecord<>(topic, 0, 1L, key, Kafka.json(key)))
                .toList());
    }

    @Test
    void aGapFromCompactionIsNoLoss() {
        String topic = compactedTopic();
        sendOld(topic, "a");
        follow(input(topic) + COUNT, "1");
        sendOld(topic, "bbbbccccc");
        compactTo(topic, 0L, 4L, 9L);

        assertThat(follow(input(topic) + COUNT, "3").read()).isEqualTo(3);
        try (Started bounded = new Started(folder, input(topic) + COUNT)) {
            assertThat(bounded.end().read()).isEqualTo(3);
        }
    }

    @Test
    void compactionChangesNoChunkThatIsReplayed() {
        String topic = compactedTopic();
        sendOld(topic, "abbbbccccc");
        try (Started crashed = new Started(new NoRoomForShards(), folder, input(topic) + COUNT, STATE)) {
            assertThat(crashed.failure()).hasMessageContaining("no room");
        }
        compactTo(topic, 0L, 4L, 9L);

        try (Started resumed = new Started(folder, input(topic) + COUNT, STATE)) {
            assertThat(resumed.end().read()).isEqualTo(10);
            assertThat(resumed.lines()).containsExactly("10");
        }
    }

    /** Lets the spout save its chunks, and fails the shard that would save one with records. */
    private static final class NoRoomForShards implements Surroundings {
        private final Surroundings machine = Run.detached().surroundings();
        private volatile boolean recordsAreSaved;

        @Override
        public long now() {
            return machine.now();
        }

        @Override
        public void inBackground(Runnable work) {
            machine.inBackground(work);
        }

        @Override
        public Store store(String state, String part) {
            Store real = machine.store(state, part);
            InvocationHandler handler = (proxy, method, arguments) -> {
                boolean creates = method.getName().equals("create");
                if (creates && recordsAreSaved && part.contains("shard")) {
                    throw new IOException("no room");
                }
                Object result = method.invoke(real, arguments);
                if (creates && ((List<?>) arguments[1]).stream().anyMatch(NoRoomForShards::hasRecords)) {
                    recordsAreSaved = true;
                }
                return result;
            };
            return (Store) Proxy.newProxyInstance(Store.class.getClassLoader(), new Class<?>[] {Store.class}, handler);
        }

        private static boolean hasRecords(Object bytes) {
            return new String((byte[]) bytes, ISO_8859_1).contains(Kafka.json("c"));
        }
    }

    @Test
    void aTombstoneIsFilteredOnce() {
        String topic = Kafka.newTopic(1);
        Kafka.send(Stream.of(Kafka.json("a"), null, Kafka.json("a"))
                .map(value -> new ProducerRecord<>(topic, "key", value))
                .toList());
        Counts first = follow(input(topic) + BY_KEY, "a,2");
        Kafka.sendKeys(topic, 0, "a");

        Counts second = follow(input(topic) + BY_KEY, "a,3");

        assertThat(List.of(first.read(), first.filtered(), first.rejected())).containsExactly(3L, 1L, 0L);
        assertThat(List.of(second.read(), second.filtered())).containsExactly(4L, 1L);
    }

    @Test
    void aTombstoneDeletesTheLatestRowOfItsKey() {
        String topic = Kafka.newTopic(1);
        Kafka.sendKeys(topic, 0, "a", "b");
        try (Started run = new Started(folder, input(topic) + "latest: {by: _key}\n" + BY_KEY, FOLLOW)) {
            run.awaitRows("a,1", "b,1");
            Kafka.send(List.of(new ProducerRecord<>(topic, "a", null)));
            Kafka.sendKeys(topic, 0, "c");
            run.awaitRows("c,1");

            assertThat(run.stop().read()).isEqualTo(4);
            assertThat(run.lines()).contains("delete,a,");
            assertThat(run.summary().written()).isEqualTo(2);
        }
    }

    @Test
    void expiredOffsetsStopTheJobUnlessItMaySkipThem() {
        String topic = Kafka.newTopic(1);
        String job = input(topic) + COUNT;
        sendOld(topic, "a".repeat(5));
        follow(job, "5");
        sendOld(topic, "a".repeat(17));
        Kafka.expire(topic, 20);

        try (Started run = new Started(folder, job, FOLLOW)) {
            assertThat(run.failure())
                    .hasMessageContainingAll(topic + " partition 0: offsets 5 to 19 are lost", "--skip-lost")
                    .returns(JobException.Kind.FAILED, JobException::kind);
        }
        try (Started run = new Started(folder, job, FOLLOW, SKIP_LOST)) {
            run.awaitRows("7");
            assertThat(run.stop().read()).isEqualTo(7);
            assertThat(run.notices).singleElement().asString().contains("offsets 5 to 19 are lost");
        }
    }

    @Test
    void aTopicThatWasMadeAgainIsNotReadFromTheOldOffset() {
        String topic = Kafka.newTopic(1);
        String job = input(topic) + "latest: {by: _key}\n" + BY_KEY;
        Kafka.sendKeys(topic, 0, "x", "a");
        try (Started run = new Started(folder, job, FOLLOW)) {
            run.awaitRows("a,1");
            Kafka.delete(topic);
            BROKER.createTopic(topic, 1);
            Kafka.send(Stream.of("a", "b", "c")
                    .map(key -> new ProducerRecord<>(topic, key, Kafka.json("new")))
                    .toList());

            assertThat(run.failure()).hasMessageContainingAll("the topic was deleted", "offsets from 2 on are lost");
            assertThat(run.lines()).noneMatch(line -> line.contains("new"));
        }
        try (Started run = new Started(folder, job, FOLLOW, SKIP_LOST)) {
            // The new offset 0 is later than the old offset 1.
            run.awaitRows("new,3");
            assertThat(run.stop().read()).isEqualTo(5);
        }
    }

    @Test
    void newPartitionsAreReadFromTheirStartThoughTheJobStartedAtTheLatest() {
        String topic = Kafka.newTopic(1);
        String job = input(topic, "start: latest") + BY_KEY + "parallelism: {read: 3}\n";
        Kafka.sendKeys(topic, 0, "old");
        try (Started run = new Started(folder, job, FOLLOW)) {
            Kafka.await(
                    "the start to show in the group",
                    () -> Kafka.committed(topic).equals(Map.of(0, 1L)));
            Kafka.addPartitions(topic, 2);
            Kafka.sendKeys(topic, 1, "b", "b", "b");
            run.awaitRows("b,3");
            Kafka.await("the lag to go", () -> Kafka.committed(topic).equals(Map.of(0, 1L, 1, 3L)));
            assertThat(run.stop().read()).isEqualTo(3);
        }
        Kafka.addPartitions(topic, 3);
        Kafka.sendKeys(topic, 2, "c", "c", "c");
        Kafka.sendKeys(topic, 0, "a");

        assertThat(follow(job, "a,1", "c,3").read()).isEqualTo(7);
    }

    @Test
    void topicsThatMatchComeAndGo() {
        String prefix = Kafka.newName();
        String job = input(prefix + "-*") + "map: {key: _topic}\n" + COUNT;
        BROKER.createTopic(prefix + "-b", 1);
        Kafka.sendKeys(prefix + "-b", 0, "a");
        try (Started run = new Started(folder, job, FOLLOW)) {
            run.awaitRows(prefix + "-b,1");
            Kafka.delete(prefix + "-b");
            BROKER.createTopic(prefix + "-a", 1);
            Kafka.sendKeys(prefix + "-a", 0, "a", "a");

            run.awaitRows(prefix + "-a,2");
            run.awaitNotice("was deleted, after it was read up to offset 1");
            assertThat(run.stop().read()).isEqualTo(3);
        }
    }

    @Test
    void aPoisonRecordIsSetAsideOnce() throws Exception {
        String topic = Kafka.newTopic(1);
        Kafka.sendKeys(topic, 0, "a");
        try (KafkaProducer<byte[], byte[]> producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", BROKER.address()), new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(topic, new byte[] {(byte) 0xFF, 0x7B}))
                    .get();
        }
        Kafka.sendKeys(topic, 0, "a");
        String job = input(topic) + BY_KEY + "rejects: bad.csv\n";
        follow(job, "a,2");
        Kafka.sendKeys(topic, 0, "b");

        Counts counts = follow(job, "b,1");

        assertThat(List.of(counts.read(), counts.rejected())).containsExactly(4L, 1L);
        assertThat(Files.readAllLines(folder.resolve("bad.csv")))
                .hasSize(2)
                .last()
                .asString()
                .startsWith(topic + " partition 0,1,")
                .contains("not a JSON");
    }

    @Test
    void anIdlePartitionOrALaneWithNoneHoldsNoWindowOpen() {
        String topic = Kafka.newTopic(2);
        Kafka.sendTimes(topic, 0, "10:00:10", "10:05:00");
        String window = "window: {time: t, size: 1m, lateness: 0s, idle: 200ms, emit: final}\n";

        Counts counts = follow(input(topic) + window + BY_KEY + "parallelism: {read: 3}\n", FIRST_MINUTE + "a,1");

        assertThat(List.of(counts.read(), counts.late())).containsExactly(2L, 0L);
    }

    @Test
    void aPartitionWithUnreadRowsIsNeverIdle() {
        String topic = Kafka.newTopic(2);
        Kafka.sendTimes(topic, 0, "10:00:10", "10:05:00");
        Kafka.send(
                Map.of("batch.size", 200),
                Collections.nCopies(
                        400, new ProducerRecord<>(topic, 1, "a", "{\"k\":\"a\",\"t\":\"2025-03-01T10:00:20Z\"}")));
        Kafka.sendTimes(topic, 1, "10:05:00");
        String slowly = "properties: {max.partition.fetch.bytes: 1, max.poll.records: 1}";
        String window = "window: {time: t, size: 1m, lateness: 0s, idle: 1ms, emit: final}\n";

        Counts counts = follow(input(topic, slowly) + window + BY_KEY, FIRST_MINUTE + "a,401");

        assertThat(List.of(counts.read(), counts.late())).containsExactly(403L, 0L);
    }
}
