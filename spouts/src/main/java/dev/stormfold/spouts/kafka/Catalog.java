package dev.stormfold.spouts.kafka;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.kafka.Brokers;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.apache.storm.kafka.spout.subscription.TopicFilter;
import org.jspecify.annotations.Nullable;

/**
 * Asks the brokers about a source's topics, on connections of its own, where no question waits behind a fetch. A call that
 * gets no answer in time throws a {@link RetriableException}.
 */
final class Catalog implements AutoCloseable {
    static final Map<String, String> FIXED = Map.of(
            ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed",
            ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none",
            ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false",
            ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");

    /** Stands for the id of a topic on a broker too old to give one. */
    private static final Uuid NO_ID = Uuid.ONE_UUID;

    /** The partitions of the source's topics, each with its topic's id, and those of them that no broker serves. */
    record Listing(Map<TopicPartition, Uuid> ids, Set<TopicPartition> leaderless) {}

    private final Brokers brokers;
    private final TopicFilter filter;
    private final List<String> named;
    private final Consumer<?, ?> consumer;
    private @Nullable Admin admin;

    Catalog(KafkaSource source) {
        brokers = source.brokers();
        named = source.topics().named();
        filter = source.topics().copyOfFilter();
        consumer = new KafkaConsumer<>(
                settings(brokers, Map.of()), new ByteBufferDeserializer(), new ByteBufferDeserializer());
    }

    /** Consumers are in no group, so they cannot take a group's offsets for their own. */
    static Map<String, Object> settings(Brokers brokers, Map<String, ?> defaults) {
        Map<String, Object> settings = brokers.settings(defaults, FIXED);
        settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
        return settings;
    }

    /** Refuses a source whose brokers or topics cannot be found. A pattern may wait for its topics, if it follows. */
    static void check(KafkaSource source) {
        Topics topics = source.topics();
        ask(source, catalog -> {
            Set<String> found = catalog.topics();
            for (String topic : topics.named()) {
                if (!found.contains(topic)) {
                    throw catalog.missing("no topic " + Hints.quote(topic), topic);
                }
            }
            if (found.isEmpty() && !source.follows()) {
                throw catalog.missing("no topic that matches " + Hints.quote(topics.text()), topics.text());
            }
            return found;
        });
    }

    /** By partition, no fewer than the records that the source would read now, since not every offset holds one. */
    static Map<TopicPartition, Long> backlog(KafkaSource source) {
        return ask(source, catalog -> {
            Set<TopicPartition> all = catalog.partitions();
            Map<TopicPartition, Long> starts = catalog.offsets(all, source.start());
            Map<TopicPartition, Long> backlog = new HashMap<>(catalog.offsets(all, KafkaSource.LATEST));
            starts.forEach((partition, start) -> backlog.merge(partition, -start, Long::sum));
            return backlog;
        });
    }

    private static <T> T ask(KafkaSource source, Function<Catalog, T> question) {
        try (Catalog catalog = new Catalog(source)) {
            return question.apply(catalog);
        } catch (RetriableException e) {
            throw source.brokers().unreachable();
        } catch (KafkaException e) {
            throw source.brokers().cannot("read " + source.topics().text(), e);
        } catch (OutOfMemoryError e) {
            // A client that speaks plain text takes the first bytes of TLS for the length of a huge answer.
            throw source.brokers().unreachable();
        }
    }

    static long sum(Map<TopicPartition, Long> offsets) {
        return offsets.values().stream().mapToLong(Long::longValue).sum();
    }

    static String clusterId(KafkaSource source) {
        try (Catalog catalog = new Catalog(source)) {
            return catalog.admin().describeCluster().clusterId().get();
        } catch (ExecutionException | KafkaException e) {
            throw source.brokers().cannot("read " + source.topics().text(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw JobException.interrupted();
        }
    }

    private JobException missing(String what, String name) {
        List<String> all = consumer.listTopics().keySet().stream()
                .filter(topic -> !Topic.isInternal(topic))
                .sorted()
                .toList();
        return JobException.invalid(brokers.name() + " has " + what + "\n"
                + (all.isEmpty() ? "It shows no topics at all." : Hints.choices(name, "topics", all)));
    }

    private Set<String> topics() {
        return partitions().stream().map(TopicPartition::topic).collect(toSet());
    }

    private Set<TopicPartition> partitions() {
        return filter.getAllSubscribedPartitions(consumer).stream()
                .filter(partition -> !Topic.isInternal(partition.topic()))
                .collect(toSet());
    }

    Listing list() throws InterruptedException {
        Set<TopicPartition> wanted = partitions();
        Listing listing = new Listing(new HashMap<>(), new HashSet<>());
        Set<String> topics = wanted.stream().map(TopicPartition::topic).collect(toSet());
        for (KafkaFuture<TopicDescription> answer :
                admin().describeTopics(topics).topicNameValues().values()) {
            try {
                add(answer.get(), wanted, listing);
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                    throw e.getCause() instanceof KafkaException known ? known : new KafkaException(e);
                }
            }
        }
        return listing;
    }

    private void add(TopicDescription topic, Set<TopicPartition> wanted, Listing listing) {
        for (TopicPartitionInfo info : topic.partitions()) {
            TopicPartition partition = new TopicPartition(topic.name(), info.partition());
            // For a topic by name, the filter answers from metadata that may be minutes old.
            if (wanted.contains(partition) || named.contains(topic.name())) {
                listing.ids().put(partition, topic.topicId().equals(Uuid.ZERO_UUID) ? NO_ID : topic.topicId());
                if (info.leader() == null || info.leader().isEmpty()) {
                    listing.leaderless().add(partition);
                }
            }
        }
    }

    /**
     * Where partitions start, end or reach a time. They end before the first transaction that is still open.
     *
     * @param time as {@link KafkaSource#start} gives it
     */
    Map<TopicPartition, Long> offsets(Collection<TopicPartition> partitions, long time) {
        if (partitions.isEmpty()) {
            return Map.of();
        }
        if (time == KafkaSource.EARLIEST) {
            return consumer.beginningOffsets(partitions);
        }
        Map<TopicPartition, Long> offsets = new HashMap<>(consumer.endOffsets(partitions));
        if (time != KafkaSource.LATEST) {
            consumer.offsetsForTimes(partitions.stream().collect(toMap(partition -> partition, partition -> time)))
                    .forEach((partition, found) -> {
                        if (found != null) {
                            offsets.merge(partition, found.offset(), Math::min);
                        }
                    });
        }
        return offsets;
    }

    KafkaFuture<Void> commit(String group, Map<TopicPartition, OffsetAndMetadata> offsets) {
        return admin().alterConsumerGroupOffsets(group, offsets).all();
    }

    private Admin admin() {
        if (admin == null) {
            admin = Admin.create(brokers.adminSettings());
        }
        return admin;
    }

    @Override
    public void close() {
        try {
            if (admin != null) {
                admin.close(Duration.ZERO);
            }
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
