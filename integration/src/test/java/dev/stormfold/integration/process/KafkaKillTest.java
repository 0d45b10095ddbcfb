package dev.stormfold.integration.process;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.stormfold.dev.KafkaBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a job between two topics, and reads the second as a {@code read_committed} consumer does. */
class KafkaKillTest {
    private static final int PARTITIONS = 3;
    private static final Instant START = Instant.parse("2025-03-01T10:00:00Z");

    private final Random random = new Random(Long.getLong("seed", 1));
    private final ObjectMapper json = new ObjectMapper();
    private final Map<String, Long> expected = new HashMap<>();
    private final Map<String, Long> shown = new HashMap<>();
    private int sent;

    @Test
    void everyRecordCountsOnceAndNoResultComesTwice(@TempDir Path directory) throws Exception {
        try (KafkaBroker broker = KafkaBroker.start();
                Producer<String, String> producer = broker.producer(Map.of("linger.ms", "0"));
                Consumer<String, String> consumer = broker.consumer(Map.of())) {
            broker.createTopic("sales", PARTITIONS);
            broker.createTopic("totals", 1);
            consumer.assign(List.of(new TopicPartition("totals", 0)));
            Files.writeString(directory.resolve("job.yaml"), """
                    input: %s
                    output: %s
                    refresh: 20ms
                    shards: 3
                    window: {time: sold_at, size: 1m, lateness: 0, idle: 1h}
                    map: {key: shop}
                    reduce: {total: sum(price)}
                    """.formatted(broker.uri("sales"), broker.uri("totals")));
            String arguments = "--follow --state state --parallelism ";

            for (int tasks : List.of(2, 5, 1)) {
                try (Command run = new Command(directory, arguments + tasks)) {
                    long saves = run.saves("sink") + 5 + random.nextInt(20);
                    run.await(() -> {
                        sell(producer);
                        return run.saves("sink") >= saves;
                    });
                    run.kill();
                }
            }

            try (Command run = new Command(directory, arguments + 2)) {
                sell(producer);
                run.await(() -> read(consumer).equals(expected));
                assertThat(run.pressCtrlC().err().replace(",", "")).contains("read " + sent + " = " + sent + " mapped");
            }
            assertThat(read(consumer)).isEqualTo(expected);
        }
    }

    private void sell(Producer<String, String> producer) throws Exception {
        Instant time = START.plusSeconds(sent++);
        String shop = "shop" + random.nextInt(5);
        long price = 1L + random.nextInt(99);
        String value = "{\"shop\": \"%s\", \"price\": %s, \"sold_at\": \"%s\"}".formatted(shop, price, time);
        producer.send(new ProducerRecord<>("sales", random.nextInt(PARTITIONS), null, value))
                .get();
        expected.merge(time.minusSeconds(time.getEpochSecond() % 60) + " " + shop, price, Long::sum);
    }

    /** Prices are positive, so a total that does not grow has been published twice, or out of order. */
    private Map<String, Long> read(Consumer<String, String> consumer) throws IOException {
        for (ConsumerRecord<String, String> record : consumer.poll(Duration.ofMillis(100))) {
            JsonNode row = json.readTree(record.value());
            String group =
                    row.get("window_start").asText() + " " + row.get("shop").asText();
            long total = row.get("total").asLong();
            assertThat(total).as(group).isGreaterThan(shown.getOrDefault(group, 0L));
            shown.put(group, total);
        }
        return shown;
    }
}
