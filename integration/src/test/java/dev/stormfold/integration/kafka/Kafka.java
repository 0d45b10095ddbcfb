package dev.stormfold.integration.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.dev.KafkaBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.utils.Utils;

/** The one broker that these tests share, and what they do to it. */
final class Kafka {
    static final String USER = "ada";
    static final String PASSWORD = "sesame-4711-opens";

    static final Path FOLDER;
    static final Path KEYS;
    static final KafkaBroker BROKER;
    static final Admin ADMIN;

    private static final AtomicInteger TOPICS = new AtomicInteger();

    static {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
        FOLDER = call(() -> Files.createTempDirectory("stormfold-test"));
        KEYS = call(Kafka::makeKeys);
        BROKER = KafkaBroker.start(settings(), "SASL_PLAINTEXT", "SSL");
        ADMIN = BROKER.admin();
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> call(() -> {
                    ADMIN.close(Duration.ZERO);
                    BROKER.close();
                    Utils.delete(FOLDER.toFile());
                    return null;
                })));
    }

    private Kafka() {}

    private static Map<String, String> settings() {
        Map<String, String> settings = new HashMap<>();
        settings.put("log.dirs", FOLDER.resolve("data").toString());
        settings.put("log.cleaner.backoff.ms", "50");
        settings.put("sasl.enabled.mechanisms", "PLAIN");
        settings.put(
                "listener.name.sasl_plaintext.plain.sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required user_%s=\"%s\";"
                        .formatted(USER, PASSWORD));
        settings.put("ssl.keystore.location", KEYS.toString());
        settings.put("ssl.keystore.password", PASSWORD);
        settings.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
        settings.put("allow.everyone.if.no.acl.found", "true");
        settings.put("super.users", "User:ANONYMOUS");
        return settings;
    }

    private static Path makeKeys() throws IOException, InterruptedException {
        Path keys = FOLDER.resolve("keys.p12");
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "keytool") + "", "-keystore", keys + ""));
        command.addAll(List.of(("-genkeypair -keyalg EC -dname CN=broker -ext SAN=ip:127.0.0.1 -storepass " + PASSWORD)
                .split(" ", -1)));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        byte[] said = keytool.getInputStream().readAllBytes();
        assertThat(keytool.waitFor()).as(Utils.utf8(said)).isZero();
        return keys;
    }

    static String newName() {
        return "topic" + TOPICS.incrementAndGet() + "x";
    }

    static String newTopic(int partitions) {
        return newTopic(partitions, Map.of());
    }

    static String newTopic(int partitions, Map<String, String> properties) {
        String name = newName();
        BROKER.createTopic(name, partitions, properties);
        return name;
    }

    /** A record for each key, with a value such as <code>{"k":"a"}</code>. */
    static void sendKeys(String topic, int partition, String... keys) {
        send(List.of(keys).stream()
                .map(key -> new ProducerRecord<>(topic, partition, key, json(key)))
                .toList());
    }

    static String json(String key) {
        return "{\"k\":\"" + key + "\"}";
    }

    /** Records of the key {@code a} at these times of 1 March 2025. */
    static void sendTimes(String topic, int partition, String... times) {
        send(List.of(times).stream()
                .map(time ->
                        new ProducerRecord<>(topic, partition, "a", "{\"k\":\"a\",\"t\":\"2025-03-01T" + time + "Z\"}"))
                .toList());
    }

    static void send(List<ProducerRecord<String, String>> records) {
        send(Map.of(), records);
    }

    static void send(Map<String, ?> properties, List<ProducerRecord<String, String>> records) {
        try (KafkaProducer<String, String> producer = BROKER.producer(properties)) {
            var answers = records.stream().map(producer::send).toList();
            producer.flush();
            answers.forEach(answer -> call(answer::get));
        }
    }

    /** Returns once its markers are written. */
    static void transact(boolean commit, List<ProducerRecord<String, String>> records) {
        try (KafkaProducer<String, String> producer = BROKER.producer(Map.of("transactional.id", newName()))) {
            producer.initTransactions();
            producer.beginTransaction();
            records.forEach(record -> call(producer.send(record)::get));
            if (commit) {
                producer.commitTransaction();
            } else {
                producer.abortTransaction();
            }
        }
        read(records.get(0).topic());
    }

    /** What a reader of committed records sees, once no transaction is open. */
    static List<ConsumerRecord<String, String>> read(String topic) {
        KafkaConsumer<String, String> committed = BROKER.consumer(Map.of());
        try (KafkaConsumer<String, String> all = BROKER.consumer(Map.of("isolation.level", "read_uncommitted"))) {
            List<TopicPartition> partitions = all.partitionsFor(topic).stream()
                    .map(info -> new TopicPartition(topic, info.partition()))
                    .toList();
            await("transactions to end", () -> committed.endOffsets(partitions).equals(all.endOffsets(partitions)));
            Map<TopicPartition, Long> ends = committed.endOffsets(partitions);
            committed.assign(partitions);
            List<ConsumerRecord<String, String>> records = new ArrayList<>();
            while (partitions.stream().anyMatch(partition -> committed.position(partition) < ends.get(partition))) {
                committed.poll(Duration.ofMillis(20)).forEach(records::add);
            }
            return records;
        } finally {
            committed.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    /** Each as {@code KEY=VALUE}. */
    static List<String> pairs(String topic) {
        return read(topic).stream()
                .map(record -> record.key() + "=" + record.value())
                .toList();
    }

    static void addPartitions(String topic, int total) {
        call(ADMIN.createPartitions(Map.of(topic, NewPartitions.increaseTo(total)))
                .all()::get);
    }

    static void expire(String topic, long before) {
        call(ADMIN.deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(before)))
                .all()::get);
    }

    static void delete(String topic) {
        call(ADMIN.deleteTopics(List.of(topic)).all()::get);
        await("the topic to go", () -> !exists(topic));
    }

    static boolean exists(String topic) {
        return call(ADMIN.listTopics().names()::get).contains(topic);
    }

    /** The group's offset in each partition that it has one for. */
    static Map<Integer, Long> committed(String group) {
        Map<Integer, Long> offsets = new HashMap<>();
        call(ADMIN.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata()::get)
                .forEach((partition, offset) -> offsets.put(partition.partition(), offset.offset()));
        return offsets;
    }

    static void await(String what, Callable<Boolean> condition) {
        long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
        while (!call(condition)) {
            assertThat(System.nanoTime() - deadline).as("waiting for " + what).isNegative();
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }

    static <T> T call(Callable<T> work) {
        try {
            return work.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
