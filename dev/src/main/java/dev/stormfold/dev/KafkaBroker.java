package dev.stormfold.dev;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** A real Kafka broker of one node, on free ports of 127.0.0.1, with its data in a temporary directory. */
public final class KafkaBroker implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final String PLAIN = "PLAINTEXT";
    private static final String CONTROLLER = "CONTROLLER";

    private final Map<String, String> addresses = new HashMap<>();
    private final Properties settings = new Properties();
    private final Path directory;
    private @Nullable KafkaRaftServer server;

    private KafkaBroker(Map<String, String> extra, List<String> protocols) throws IOException {
        directory = Files.createTempDirectory("stormfold-kafka");
        List<String> names = new ArrayList<>(List.of(PLAIN, CONTROLLER));
        names.addAll(protocols);
        choosePorts(names);
        List<String> listeners =
                names.stream().map(name -> name + "://" + address(name)).toList();

        settings.put("process.roles", "broker,controller");
        settings.put("node.id", "1");
        settings.put("controller.quorum.voters", "1@" + address(CONTROLLER));
        settings.put("controller.listener.names", CONTROLLER);
        settings.put("listeners", String.join(",", listeners));
        settings.put("inter.broker.listener.name", PLAIN);
        settings.put(
                "listener.security.protocol.map",
                "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SSL:SSL,SASL_PLAINTEXT:SASL_PLAINTEXT,SASL_SSL:SASL_SSL");
        settings.put("log.dirs", directory.resolve("data").toString());
        for (String topic : List.of("offsets.topic", "transaction.state.log", "share.coordinator.state.topic")) {
            settings.put(topic + ".replication.factor", "1");
            settings.put(topic + ".num.partitions", "1");
        }
        settings.put("transaction.state.log.min.isr", "1");
        settings.put("group.initial.rebalance.delay.ms", "0");
        // Records with old timestamps stay.
        settings.put("log.retention.ms", "-1");
        // The default takes 128 MiB of the heap at once.
        settings.put("log.cleaner.dedupe.buffer.size", String.valueOf(4 << 20));
        settings.putAll(extra);
        format();
    }

    /** Returns once it serves clients. */
    public static KafkaBroker start() {
        return start(Map.of());
    }

    /**
     * Returns once it serves clients.
     *
     * @param extra broker properties
     * @param protocols those of further listeners, such as {@code SASL_PLAINTEXT} or {@code SSL}
     */
    public static KafkaBroker start(Map<String, String> extra, String... protocols) {
        try {
            KafkaBroker broker = new KafkaBroker(extra, List.of(protocols));
            broker.startAgain();
            return broker;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes broker properties as {@code NAME=VALUE}, prints {@code kafka=127.0.0.1:PORT}, and serves until it is ended. */
    public static void main(String[] arguments) throws InterruptedException {
        Map<String, String> extra = new HashMap<>();
        for (String argument : arguments) {
            String[] parts = argument.split("=", 2);
            if (parts.length < 2) {
                throw new IllegalArgumentException("expected NAME=VALUE, not " + argument);
            }
            extra.put(parts[0], parts[1]);
        }
        KafkaBroker broker = start(extra);
        Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
        System.out.println("kafka=" + broker.address());
        Thread.currentThread().join();
    }

    /** Holds each port until all are chosen, so that they differ. */
    private void choosePorts(List<String> names) throws IOException {
        List<ServerSocket> held = new ArrayList<>();
        try {
            for (String name : names) {
                ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                held.add(socket);
                addresses.put(name, HOST + ":" + socket.getLocalPort());
            }
        } finally {
            Utils.closeAll(held.toArray(ServerSocket[]::new));
        }
    }

    private void format() throws IOException {
        Path file = directory.resolve("server.properties");
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, null);
        }
        String[] command = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config", file.toString()};
        if (StorageTool.execute(command, new PrintStream(OutputStream.nullOutputStream())) != 0) {
            throw new IOException("cannot format " + directory);
        }
    }

    /** {@code 127.0.0.1:PORT} of the listener that asks for no credentials. */
    public String address() {
        return address(PLAIN);
    }

    public String address(String protocol) {
        String address = addresses.get(protocol);
        if (address == null) {
            throw new IllegalArgumentException("no listener for " + protocol);
        }
        return address;
    }

    /** How a job names a topic. */
    public String uri(String topic) {
        return "kafka://" + address() + "/" + topic;
    }

    /** Stops serving, and keeps the data. */
    public synchronized void stop() {
        if (server != null) {
            server.shutdown();
            server.awaitShutdown();
            server = null;
        }
    }

    /** Serves the same data on the same ports, unless it does already. */
    public synchronized void startAgain() {
        if (server == null) {
            server = new KafkaRaftServer(KafkaConfig.fromProps(settings, false), Time.SYSTEM);
            server.startup();
        }
    }

    public void createTopic(String name, int partitions) {
        createTopic(name, partitions, Map.of());
    }

    /** Returns once every partition can be read and written. */
    public void createTopic(String name, int partitions, Map<String, String> properties) {
        try (Admin admin = admin();
                KafkaConsumer<String, String> consumer = consumer(Map.of())) {
            admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(properties)))
                    .all()
                    .get();
            List<PartitionInfo> known = List.of();
            while (known.size() < partitions) {
                known = consumer.partitionsFor(name);
            }
            consumer.endOffsets(
                    known.stream()
                            .map(info -> new TopicPartition(name, info.partition()))
                            .toList(),
                    Duration.ofMinutes(1));
        } catch (ExecutionException | InterruptedException e) {
            throw new IllegalStateException("cannot create the topic " + name, e);
        }
    }

    /** The caller closes it. */
    public Admin admin() {
        return Admin.create(client(Map.of()));
    }

    /** The caller closes it. */
    public KafkaProducer<String, String> producer(Map<String, ?> properties) {
        return new KafkaProducer<>(client(properties), new StringSerializer(), new StringSerializer());
    }

    /** Reads only what was committed, and from the start. The caller closes it. */
    public KafkaConsumer<String, String> consumer(Map<String, ?> properties) {
        Map<String, Object> all = client(properties);
        all.putIfAbsent("isolation.level", "read_committed");
        all.putIfAbsent("auto.offset.reset", "earliest");
        all.putIfAbsent("allow.auto.create.topics", false);
        all.putIfAbsent("fetch.max.wait.ms", 50);
        return new KafkaConsumer<>(all, new StringDeserializer(), new StringDeserializer());
    }

    private Map<String, Object> client(Map<String, ?> properties) {
        Map<String, Object> all = new HashMap<>(properties);
        all.put("bootstrap.servers", address());
        all.putIfAbsent("retry.backoff.ms", 20);
        return all;
    }

    /** Stops it, and deletes its data. */
    @Override
    public void close() {
        stop();
        try {
            Utils.delete(directory.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
