package dev.stormfold.benchmarks.peers;

import static dev.stormfold.benchmarks.peers.SalesJob.LATENESS;
import static dev.stormfold.benchmarks.peers.SalesJob.WINDOW;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.state.Stores;

/** Kafka Streams with {@code exactly_once_v2}. The topic is keyed by store, so it repartitions nothing. */
public final class KafkaStreamsPeer {
    private KafkaStreamsPeer() {}

    public static void main(String[] args) {
        SalesJob job = SalesJob.of(args);
        Serde<Sale> sales = Serdes.serdeFrom(
                (topic, sale) -> {
                    throw new UnsupportedOperationException("sales are only read");
                },
                (topic, json) -> Sale.parse(json));
        Serde<Takings> takings = Serdes.serdeFrom((topic, value) -> write(value), (topic, bytes) -> read(bytes));

        StreamsBuilder builder = new StreamsBuilder();
        builder.stream(
                        job.input(),
                        Consumed.with(Serdes.String(), sales)
                                .withTimestampExtractor((record, latest) -> ((Sale) record.value()).millis))
                .groupByKey()
                .windowedBy(TimeWindows.ofSizeAndGrace(WINDOW, LATENESS))
                .aggregate(
                        Takings::new,
                        (store, sale, sum) -> sum.add(sale),
                        Materialized.<String, Takings>as(
                                        Stores.inMemoryWindowStore("takings", WINDOW.plus(LATENESS), WINDOW, false))
                                .withKeySerde(Serdes.String())
                                .withValueSerde(takings)
                                .withCachingEnabled())
                .toStream()
                .map((group, sum) -> {
                    ProducerRecord<byte[], byte[]> result =
                            job.result(group.window().start(), group.key(), sum);
                    return KeyValue.pair(result.key(), result.value());
                })
                .to(job.output(), Produced.with(Serdes.ByteArray(), Serdes.ByteArray()));

        KafkaStreams streams = new KafkaStreams(builder.build(), properties(job));
        streams.setUncaughtExceptionHandler(failure -> {
            throw new IllegalStateException(failure);
        });
        streams.start();
    }

    private static Properties properties(SalesJob job) {
        Properties properties = new Properties();
        job.consumerProperties().forEach((name, value) -> properties.put("consumer." + name, value));
        job.producerProperties().forEach((name, value) -> properties.put("producer." + name, value));
        // Threads learn of each other from heartbeats, so the default would delay the start by seconds.
        properties.put("consumer.heartbeat.interval.ms", 100);
        properties.put(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, job.broker());
        properties.put(StreamsConfig.APPLICATION_ID_CONFIG, job.output());
        properties.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
        properties.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, SalesJob.COMMIT_INTERVAL.toMillis());
        properties.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, SalesJob.CORES);
        properties.put(StreamsConfig.STATESTORE_CACHE_MAX_BYTES_CONFIG, 256L << 20);
        properties.put(StreamsConfig.BUFFERED_RECORDS_PER_PARTITION_CONFIG, SalesJob.RECORDS_PER_POLL);
        properties.put(StreamsConfig.TOPOLOGY_OPTIMIZATION_CONFIG, StreamsConfig.OPTIMIZE);
        // Streams takes these three only as booleans.
        for (String prefix : List.of("", "consumer.", "producer.")) {
            properties.put(prefix + StreamsConfig.ENABLE_METRICS_PUSH_CONFIG, false);
        }
        return properties;
    }

    private static byte[] write(Takings takings) {
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(takings.count)
                .putLong(takings.cents)
                .array();
    }

    private static Takings read(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        Takings takings = new Takings();
        takings.count = buffer.getLong();
        takings.cents = buffer.getLong();
        return takings;
    }
}
