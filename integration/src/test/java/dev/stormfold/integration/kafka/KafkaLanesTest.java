package dev.stormfold.integration.kafka;

import static dev.stormfold.integration.kafka.Started.Flag.FOLLOW;
import static dev.stormfold.integration.kafka.Started.Flag.STATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Surroundings;
import dev.stormfold.core.state.Store;
import dev.stormfold.spouts.kafka.KafkaSource;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Topics that several lanes share. */
class KafkaLanesTest {
    private static final String COUNT = "reduce: {n: count(*)}\n";

    @TempDir
    Path folder;

    @Test
    void aLaneThatSavedNothingEndsWhereTheTopicDidAtTheFirstStart() {
        String topic = Kafka.newTopic(6);
        sendToEach(topic, 6);
        String job = KafkaReadingTest.input(topic) + COUNT;
        try (Started crashed = new Started(new NoRoomForLanes(), folder, job + "parallelism: {read: 6}\n", STATE)) {
            assertThat(crashed.failure()).hasMessageContaining("no room");
        }
        Kafka.addPartitions(topic, 7);
        sendToEach(topic, 7);

        try (Started resumed = new Started(folder, job + "parallelism: {read: 1}\n", STATE)) {
            assertThat(resumed.end().read()).isEqualTo(12);
            assertThat(resumed.lines()).containsExactly("12");
        }
    }

    @Test
    void aFollowedTopicGoesOnWithAnotherNumberOfTasks() {
        String topic = Kafka.newTopic(5);
        int sent = 0;
        for (int tasks : List.of(4, 1, 3)) {
            sendToEach(topic, 5);
            sent += 10;
            String job = KafkaReadingTest.input(topic) + COUNT + "parallelism: {read: " + tasks + "}\n";
            try (Started run = new Started(folder, job, FOLLOW)) {
                run.awaitRows(Integer.toString(sent));
                assertThat(run.stop().read()).isEqualTo(sent);
            }
        }
    }

    @Test
    void aLaneThatHasPartitionsFindsANewOne() {
        String topic = Kafka.newTopic(1);
        sendToEach(topic, 1);
        try (Started run =
                new Started(folder, KafkaReadingTest.input(topic) + COUNT + "parallelism: {read: 1}\n", FOLLOW)) {
            run.awaitRows("2");
            Kafka.addPartitions(topic, 2);
            Kafka.sendKeys(topic, 1, "c");
            run.awaitRows("3");
            assertThat(run.stop().read()).isEqualTo(3);
        }
    }

    @Test
    void lanesAndTheirSharesGoByPartitionsAndBacklog() {
        String topic = Kafka.newTopic(3);
        KafkaSource source = KafkaSource.of(Kafka.BROKER.uri(topic));
        assertThat(source.lanes(2, 8)).isEqualTo(1);
        assertThat(source.follow(true).lanes(2, 8)).isEqualTo(3);

        Kafka.sendKeys(topic, 1, Collections.nCopies(25_000, "a").toArray(String[]::new));

        assertThat(source.lanes(2, 8)).isEqualTo(2);
        assertThat(source.shares(3)).containsExactlyInAnyOrder(1, 1, 25_001);
    }

    private static void sendToEach(String topic, int partitions) {
        IntStream.range(0, partitions).forEach(partition -> Kafka.sendKeys(topic, partition, "a", "b"));
    }

    /** Fails the first save of every lane. */
    private static final class NoRoomForLanes implements Surroundings {
        private final Surroundings machine = Run.detached().surroundings();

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
                if (method.getName().equals("create") && part.contains("lane")) {
                    throw new IOException("no room");
                }
                return method.invoke(real, arguments);
            };
            return (Store) Proxy.newProxyInstance(Store.class.getClassLoader(), new Class<?>[] {Store.class}, handler);
        }
    }
}
