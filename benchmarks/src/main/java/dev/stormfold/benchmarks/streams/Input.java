package dev.stormfold.benchmarks.streams;

import dev.stormfold.benchmarks.BenchmarkFailure;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;

/** Where a job reads events. It tells its oracle of each one. */
public abstract class Input implements Closeable {
    final Oracle oracle;

    private Input(Oracle oracle) {
        this.oracle = oracle;
    }

    public final void send(Event event) throws IOException {
        oracle.expect(event);
        write(event);
    }

    /** Returns the value of {@code --input}. */
    public abstract String uri();

    abstract void write(Event event) throws IOException;

    /** Returns once a job can read all that was sent. */
    public abstract void flush() throws IOException;

    /** A growing file of JSON Lines. */
    static final class File extends Input {
        private final Path path;
        private final Writer out;

        File(Path path, Oracle oracle) throws IOException {
            super(oracle);
            this.path = path;
            this.out = Files.newBufferedWriter(path);
        }

        @Override
        public String uri() {
            return path.toString();
        }

        @Override
        void write(Event event) throws IOException {
            out.append(event.json()).append('\n');
        }

        @Override
        public void flush() throws IOException {
            out.flush();
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }

    /** A new topic, keyed by store, so that each store's events stay in order. */
    public static final class Topic extends Input {
        static final int PARTITIONS = 4;

        final String name;
        private final String uri;
        private final KafkaProducer<String, String> producer;
        private volatile @Nullable Exception failure;

        public Topic(Broker broker, Oracle oracle) {
            this(broker, oracle, PARTITIONS);
        }

        public Topic(Broker broker, Oracle oracle, int partitions) {
            super(oracle);
            name = broker.newTopic("sales", partitions);
            uri = broker.uri(name);
            producer = new KafkaProducer<>(
                    // One request at a time, since a new partition may refuse the first and accept the second.
                    broker.clientProperties(
                            Map.of("batch.size", 256 << 10, "max.in.flight.requests.per.connection", 1)),
                    new StringSerializer(),
                    new StringSerializer());
            producer.partitionsFor(name);
        }

        @Override
        public String uri() {
            return uri;
        }

        @Override
        void write(Event event) {
            write(event, null);
        }

        /** Sends an event to a partition, or to its store's if that is null. The oracle is not told. */
        @SuppressWarnings("FutureReturnValueIgnored") // The callback keeps a failure for flush.
        void write(Event event, @Nullable Integer partition) {
            producer.send(new ProducerRecord<>(name, partition, event.store(), event.json()), (place, problem) -> {
                if (problem != null) {
                    failure = problem;
                }
            });
        }

        @Override
        public void flush() {
            producer.flush();
            if (failure != null) {
                throw new BenchmarkFailure("an event could not be sent: " + failure);
            }
        }

        @Override
        public void close() {
            producer.close();
        }
    }
}
