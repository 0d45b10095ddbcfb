package dev.stormfold.benchmarks.streams;

import dev.stormfold.benchmarks.Programs;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;

/** A Kafka broker in a process of its own, on loopback, with its data in the scratch directory. */
public final class Broker implements AutoCloseable {
    private static final String READY = "kafka=";

    private final Child process;
    private final String address;
    private int topics;

    public Broker(Programs programs) throws IOException {
        process = new Child(
                "the broker", programs.java("1g", "broker", "dev.stormfold.dev.KafkaBroker", List.of()), programs);
        String line = process.stdout()
                .lines()
                .filter(text -> text.startsWith(READY))
                .findFirst()
                .orElse(null);
        if (line == null) {
            throw process.failure("it did not start");
        }
        address = line.substring(READY.length());

        // The broker makes its own topics on first use, which the first engine would otherwise wait for.
        try (Admin admin = Admin.create(clientProperties(Map.of()))) {
            admin.fenceProducers(List.of("warm-up"))
                    .all()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
            admin.listConsumerGroupOffsets("warm-up")
                    .all()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        }
    }

    String address() {
        return address;
    }

    /** Makes a topic, and returns its name, which is the prefix and a number not used before. */
    String newTopic(String prefix, int partitions) {
        String name = prefix + "-" + topics++;
        try (Admin admin = Admin.create(clientProperties(Map.of()))) {
            admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1)))
                    .all()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        }
        return name;
    }

    String uri(String topic) {
        return "kafka://" + address + "/" + topic;
    }

    Map<String, Object> clientProperties(Map<String, Object> others) {
        Map<String, Object> properties = new HashMap<>(others);
        properties.put("bootstrap.servers", address);
        properties.put("enable.metrics.push", false);
        return properties;
    }

    @Override
    public void close() {
        process.close();
    }
}
