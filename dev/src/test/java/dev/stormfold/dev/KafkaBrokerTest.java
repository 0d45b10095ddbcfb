package dev.stormfold.dev;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class KafkaBrokerTest {
    @Test
    void aTransactionOutlastsARestart() {
        try (KafkaBroker broker = KafkaBroker.start()) {
            broker.createTopic("notes", 1);
            try (KafkaProducer<String, String> producer = broker.producer(Map.of("transactional.id", "one"))) {
                producer.initTransactions();
                producer.beginTransaction();
                var unused = producer.send(new ProducerRecord<>("notes", "kept"));
                producer.commitTransaction();
            }

            broker.stop();
            broker.startAgain();

            List<String> values = new ArrayList<>();
            try (KafkaConsumer<String, String> consumer = broker.consumer(Map.of())) {
                consumer.assign(List.of(new TopicPartition("notes", 0)));
                consumer.poll(Duration.ofMinutes(1)).forEach(record -> values.add(record.value()));
            }
            assertThat(values).containsExactly("kept");
        }
    }
}
