package dev.stormfold.bolts.kafka;

import static java.util.stream.Collectors.toMap;

import dev.stormfold.core.JobException;
import dev.stormfold.core.Secret;
import dev.stormfold.core.kafka.Brokers;
import dev.stormfold.core.output.Schema;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** The clients that write one topic, from one failure to the next. Any thread may close it. */
final class Session implements AutoCloseable {
    static final Map<String, String> FIXED = Map.of(
            ProducerConfig.ACKS_CONFIG, "all",
            ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, "true",
            ProducerConfig.PARTITIONER_IGNORE_KEYS_CONFIG, "false");

    private static final int BATCH_BYTES = 64 << 10;
    private static final int BUFFER_BYTES = 16 << 20;

    // An open transaction holds readers back, so a large result gets more time only as it needs it.
    private static final long LEAST_TRANSACTION_MILLIS = 60_000;
    private static final long MOST_TRANSACTION_MILLIS = 900_000;
    private static final long BYTES_A_MILLI = 100;
    private static final Duration TIME_TO_ABORT = Duration.ofSeconds(1);

    /**
     * How far a writer has come. It is kept as the offset of partition 0 in a consumer group named as the transactional
     * id, since an offset is the one thing besides records that a transaction can hold.
     */
    record Mark(String writer, long refresh) {}

    private final Brokers brokers;
    private final String topic;
    private final TopicPartition marked;
    private final boolean keyed;
    private final String id;
    private final Admin admin;
    private volatile @Nullable Producer<byte[], byte[]> producer;
    private @Nullable Uuid topicId;

    Session(Brokers brokers, String topic, Schema schema) {
        this.brokers = brokers;
        this.topic = topic;
        marked = new TopicPartition(topic, 0);
        keyed = schema.keyed();
        id = brokers.properties()
                .getOrDefault(
                        ProducerConfig.TRANSACTIONAL_ID_CONFIG, Secret.of("stormfold-" + schema.job() + "-" + topic))
                .reveal();
        admin = Admin.create(brokers.adminSettings());
    }

    /** Refuses a topic that cannot be reached, or is missing and cannot be made. It changes nothing. */
    static void check(Brokers brokers, String topic, Schema schema) {
        try (Session session = new Session(brokers, topic, schema)) {
            // This shows a bad property.
            new ProducerConfig(session.producerSettings(0));
            session.createTopicIfMissing(true);
        } catch (RetriableException e) {
            throw brokers.unreachable();
        } catch (KafkaException e) {
            throw brokers.cannot("write " + topic, e);
        }
    }

    void createTopicIfMissing() {
        createTopicIfMissing(false);
    }

    private void createTopicIfMissing(boolean onlyAsk) {
        try {
            describe();
        } catch (UnknownTopicOrPartitionException missing) {
            NewTopic wanted = new NewTopic(topic, Optional.empty(), Optional.empty());
            if (keyed) {
                wanted.configs(Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT));
            }
            CreateTopicsOptions options = new CreateTopicsOptions().validateOnly(onlyAsk);
            try {
                await(admin.createTopics(List.of(wanted), options).all());
            } catch (TopicExistsException e) {
                // Somebody else was quicker.
            } catch (RetriableException | InterruptException e) {
                throw e;
            } catch (KafkaException e) {
                throw JobException.failed(brokers.name() + " has no topic " + topic + ", and will not make it: "
                        + brokers.reason(e) + "\nCreate it first" + (keyed ? ", with cleanup.policy=compact." : "."));
            }
        }
    }

    String clusterId() {
        return await(admin.describeCluster().clusterId());
    }

    /** Whether the topic that this session has written is gone. A producer would make another, or write to a namesake. */
    boolean hasLostTopic() {
        try {
            Uuid before = topicId;
            topicId = describe().topicId();
            return before != null && !before.equals(topicId);
        } catch (UnknownTopicOrPartitionException missing) {
            return topicId != null;
        }
    }

    private TopicDescription describe() {
        return Objects.requireNonNull(
                await(admin.describeTopics(List.of(topic)).allTopicNames()).get(topic));
    }

    /** Whether nothing was ever written to the topic, or there is none. */
    boolean isUnused() {
        TopicDescription found;
        try {
            found = describe();
        } catch (UnknownTopicOrPartitionException missing) {
            return true;
        }
        Map<TopicPartition, OffsetSpec> ends = found.partitions().stream()
                .collect(toMap(info -> new TopicPartition(topic, info.partition()), info -> OffsetSpec.latest()));
        return await(admin.listOffsets(ends).all()).values().stream().allMatch(end -> end.offset() == 0);
    }

    /** The last mark that was committed, though an open transaction may be about to move it. */
    @Nullable
    Mark peek() {
        return markOf(await(admin.listConsumerGroupOffsets(id).partitionsToOffsetAndMetadata()));
    }

    boolean hasFenced() {
        return producer != null;
    }

    /** Ends every other session and its transaction, and returns the mark that they left. */
    @Nullable
    Mark fence(long bytes) {
        Producer<byte[], byte[]> opened = new KafkaProducer<>(producerSettings(bytes));
        producer = opened;
        opened.initTransactions();
        // Unlike an admin client, a consumer waits for an offset whose transaction is still being finished.
        Map<String, Object> settings = brokers.settings(Map.of(), Map.of());
        settings.remove(ProducerConfig.INTERCEPTOR_CLASSES_CONFIG);
        settings.put(ConsumerConfig.GROUP_ID_CONFIG, id);
        settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        KafkaConsumer<?, ?> reader =
                new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        try {
            return markOf(reader.committed(Set.of(marked)));
        } finally {
            reader.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    private Map<String, Object> producerSettings(long bytes) {
        int timeout = (int) Math.min(MOST_TRANSACTION_MILLIS, LEAST_TRANSACTION_MILLIS + bytes / BYTES_A_MILLI);
        Map<String, Object> defaults = Map.of(
                ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG,
                ByteArraySerializer.class,
                ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG,
                ByteArraySerializer.class,
                ProducerConfig.TRANSACTIONAL_ID_CONFIG,
                id,
                ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,
                timeout,
                ProducerConfig.MAX_BLOCK_MS_CONFIG,
                brokers.patience().toMillis(),
                ProducerConfig.BATCH_SIZE_CONFIG,
                BATCH_BYTES,
                ProducerConfig.BUFFER_MEMORY_CONFIG,
                BUFFER_BYTES,
                // A broker often asks a new transaction to wait a moment for the last one.
                ProducerConfig.RETRY_BACKOFF_MS_CONFIG,
                10);
        return brokers.settings(defaults, FIXED);
    }

    private @Nullable Mark markOf(Map<TopicPartition, OffsetAndMetadata> offsets) {
        OffsetAndMetadata offset = offsets.get(marked);
        return offset == null ? null : new Mark(offset.metadata(), offset.offset());
    }

    /** Writes records and a mark, all or none. After a failure nobody can tell which, and the session is of no more use. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback hears of a failure, and so does the commit.
    void commit(Mark mark, Consumer<RecordWriter.Receiver> records) {
        Producer<byte[], byte[]> open = Objects.requireNonNull(producer);
        AtomicLong answered = new AtomicLong();
        AtomicReference<Exception> failure = new AtomicReference<>();
        Callback callback = (metadata, thrown) -> {
            answered.incrementAndGet();
            if (thrown != null) {
                failure.compareAndSet(null, thrown);
            }
        };
        open.beginTransaction();
        open.sendOffsetsToTransaction(
                Map.of(marked, new OffsetAndMetadata(mark.refresh(), mark.writer())), new ConsumerGroupMetadata(id));
        records.accept((key, value) -> {
            open.send(new ProducerRecord<>(topic, key, value), callback);
            if (failure.get() != null) {
                throw new KafkaException(failure.get());
            }
        });
        while (true) {
            long before = answered.get();
            try {
                open.commitTransaction();
                return;
            } catch (TimeoutException e) {
                // A broker that is only slow gets more time.
                if (answered.get() == before || failure.get() != null) {
                    throw e;
                }
            }
        }
    }

    private static <T> T await(KafkaFuture<T> answer) {
        try {
            return answer.get();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException known ? known : new KafkaException(e);
        }
    }

    @Override
    public void close() {
        Producer<byte[], byte[]> open = producer;
        try {
            if (open != null) {
                open.close(TIME_TO_ABORT);
            }
        } finally {
            admin.close(Duration.ZERO);
        }
    }
}
