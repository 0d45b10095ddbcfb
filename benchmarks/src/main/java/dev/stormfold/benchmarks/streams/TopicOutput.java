package dev.stormfold.benchmarks.streams;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.stormfold.benchmarks.BenchmarkFailure;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/** A new topic of results, of which only committed transactions are read. */
final class TopicOutput implements Output {
    private static final JsonFactory JSON = new JsonFactory();
    private static final Duration WAIT = Duration.ofMillis(50);

    final String name;
    private final String uri;
    private final TopicPartition partition;
    private final KafkaConsumer<String, String> consumer;

    TopicOutput(Broker broker) {
        name = broker.newTopic("results", 1);
        uri = broker.uri(name);
        partition = new TopicPartition(name, 0);
        consumer = new KafkaConsumer<>(
                broker.clientProperties(Map.of("isolation.level", "read_committed", "max.poll.records", 10_000)),
                new StringDeserializer(),
                new StringDeserializer());
        consumer.assign(List.of(partition));
        consumer.seek(partition, 0);
    }

    @Override
    public String uri() {
        return uri;
    }

    @Override
    public void poll(Child job, Consumer<Row> rows) throws IOException {
        for (ConsumerRecord<String, String> record : consumer.poll(WAIT)) {
            if (record.value() == null) {
                throw new BenchmarkFailure("a result was deleted: " + record.key());
            }
            Map<String, String> cells = new HashMap<>();
            try (JsonParser parser = JSON.createParser(record.value())) {
                parser.nextToken();
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    parser.nextToken();
                    cells.put(name, parser.getText());
                }
            }
            rows.accept(Row.of(cells));
        }
    }

    /** Passes on all that is committed by now. */
    void drain(Child job, Consumer<Row> rows) throws IOException {
        long end = consumer.endOffsets(List.of(partition)).values().iterator().next();
        while (consumer.position(partition) < end) {
            poll(job, rows);
        }
    }

    @Override
    public void close() {
        consumer.close();
    }
}
