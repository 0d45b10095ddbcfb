package dev.stormfold.benchmarks.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Properties;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * What the peers' versions of {@code benchmarks/jobs/sales.yaml} share. Each runs until it is killed.
 *
 * @param output the topic for results, which also names the consumer group and the transactions
 */
record SalesJob(String broker, String input, String output) implements Serializable {
    static final Duration WINDOW = Duration.ofMinutes(1);
    static final Duration LATENESS = Duration.ofSeconds(5);
    static final Duration COMMIT_INTERVAL = Duration.ofSeconds(1);
    static final int CORES = Runtime.getRuntime().availableProcessors();
    static final int RECORDS_PER_POLL = 10_000;

    static SalesJob of(String[] args) {
        Peer.haltOnFailure();
        return new SalesJob(args[0], args[1], args[2]);
    }

    Properties consumerProperties() {
        Properties properties = new Properties();
        properties.put("bootstrap.servers", broker);
        properties.put("isolation.level", "read_committed");
        properties.put("auto.offset.reset", "earliest");
        properties.put("max.poll.records", Integer.toString(RECORDS_PER_POLL));
        properties.put("max.partition.fetch.bytes", Integer.toString(4 << 20));
        // Left to the system, which grows it far past Kafka's 64 KiB.
        properties.put("receive.buffer.bytes", "-1");
        properties.put("enable.metrics.push", "false");
        return properties;
    }

    Properties producerProperties() {
        Properties properties = new Properties();
        properties.put("bootstrap.servers", broker);
        properties.put("batch.size", Integer.toString(256 << 10));
        properties.put("linger.ms", "20");
        properties.put("transaction.timeout.ms", "60000");
        properties.put("enable.metrics.push", "false");
        return properties;
    }

    /** Returns the record that Stormfold would write. */
    ProducerRecord<byte[], byte[]> result(long windowStart, String store, Takings takings) {
        String group = "{\"window_start\":\"" + Instant.ofEpochMilli(windowStart)
                + "\",\"window_end\":\"" + Instant.ofEpochMilli(windowStart + WINDOW.toMillis())
                + "\",\"store\":\"" + store + "\"";
        String row = group + ",\"count\":" + takings.count + ",\"total\":" + BigDecimal.valueOf(takings.cents, 2);
        return new ProducerRecord<>(output, (group + "}").getBytes(UTF_8), (row + "}").getBytes(UTF_8));
    }
}
