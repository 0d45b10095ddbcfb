package dev.stormfold.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.integration.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;

/** Follows a topic, in windows. Sales, some bad and some late, keep coming until the fault is over. */
final class FollowingTrial extends Trial {
    private static final int PARTITIONS = 4;
    private static final Instant START = Instant.parse("2025-03-01T23:30:00Z");

    private final Random random = new Random(Long.getLong("seed", 1));
    private final Admin admin = Admin.create(Map.<String, Object>of("bootstrap.servers", cluster.kafka()));
    /** With several batches in flight, one that a new topic refuses can be overtaken for good. */
    private final Producer<String, String> producer = new KafkaProducer<>(
            Map.of("bootstrap.servers", cluster.kafka(), "max.in.flight.requests.per.connection", 1),
            new StringSerializer(),
            new StringSerializer());

    private final Map<TopicPartition, Future<RecordMetadata>> lastSent = new ConcurrentHashMap<>();
    private final ScheduledExecutorService till = Executors.newSingleThreadScheduledExecutor();
    private final Destination destination;
    private Future<?> selling;
    private int sold;

    FollowingTrial(Path directory, Destination.Kind kind) {
        super(directory);
        destination = kind.in(directory, cluster.kafka(), name);
    }

    @Override
    void start(String lines, int workers) throws Exception {
        // The outputs are made here so that they are not compacted, which could hide a repeat.
        admin.createTopics(Stream.of(name, name + "-out", name + "-local")
                        .map(topic -> new NewTopic(topic, PARTITIONS, (short) 1))
                        .toList())
                .all()
                .get();
        String job = """
                input: kafka://%s/%s
                refresh: 200ms
                window: {time: sold_at, size: 2m, slide: 1m, lateness: 1m, idle: 1h}
                stages:
                  - map: {key: [shop, sku]}
                    reduce: {sales: count(*), total: sum(price)}
                  - map: {key: shop}
                    reduce: {sales: sum(sales), least: min(total), most: max(total)}
                """.formatted(cluster.kafka(), name);
        Files.writeString(directory.resolve("job.yaml"), heading() + lines + job);
        Files.writeString(directory.resolve("local.yaml"), "name: " + name + "-local\n" + job);
        selling = till.scheduleWithFixedDelay(this::sell, 0, 200, TimeUnit.MILLISECONDS);
        submit(workers);
    }

    private void sell() {
        for (int end = sold + 10; sold < end; sold++) {
            Instant time = START.plusSeconds(sold % 97 == 50 && sold > 600 ? sold - 500 : sold);
            String value = "{\"shop\": \"shop%s\", \"sku\": %s, \"price\": %s, \"sold_at\": \"%s\"}"
                    .formatted(
                            random.nextInt(5),
                            random.nextInt(4),
                            sold % 53 == 7 ? "\"free\"" : random.nextInt(99),
                            time);
            int partition = sold % PARTITIONS;
            lastSent.put(
                    new TopicPartition(name, partition),
                    producer.send(new ProducerRecord<>(name, partition, "", value)));
        }
        destination.glance();
    }

    @Override
    String options() {
        return "--follow --rejects bad.csv --output " + destination.address("out");
    }

    @Override
    Stream<String> busyParts() {
        return Stream.concat(super.busyParts(), Stream.of("sink"));
    }

    @Override
    boolean isUnfinished() {
        return !selling.isDone();
    }

    @Override
    void finish() throws Exception {
        // By then some windows have closed, and some sales have come late.
        await(() -> selling.isDone()
                || lastSent.get(new TopicPartition(name, 0)).get().offset() > 250);
        if (selling.isDone()) {
            selling.get();
        }
        till.shutdown();
        assertThat(till.awaitTermination(1, TimeUnit.MINUTES)).isTrue();

        await(() -> hasReadAll(name));
        Command onCluster = stop(0);
        String line = "run local.yaml --follow --state local --rejects local-bad.csv --output ";
        try (Command local = Command.of(directory, line + destination.address("local"))) {
            local.await(() -> hasReadAll(name + "-local"));
            assertThat(counts(onCluster).get(0))
                    .isEqualTo(counts(local.pressCtrlC()).get(0));
        }

        assertThat(destination.result("out")).hasSizeGreaterThan(50).isEqualTo(destination.result("local"));
        assertThat(rejects("bad.csv"))
                .anyMatch(row -> row.contains("free"))
                .anyMatch(row -> row.contains("late"))
                .isEqualTo(rejects("local-bad.csv"));
    }

    private boolean hasReadAll(String group) throws Exception {
        var committed = admin.listConsumerGroupOffsets(group)
                .partitionsToOffsetAndMetadata()
                .get();
        for (TopicPartition partition : lastSent.keySet()) {
            if (committed.get(partition) == null
                    || committed.get(partition).offset()
                            <= lastSent.get(partition).get().offset()) {
                return false;
            }
        }
        return true;
    }

    /** Partitions have no order among themselves, so neither have these. */
    private List<String> rejects(String file) throws IOException {
        return Files.readAllLines(directory.resolve(file)).stream().sorted().toList();
    }

    @Override
    public void close() {
        till.shutdownNow();
        super.close();
        producer.close();
        admin.close();
    }
}
