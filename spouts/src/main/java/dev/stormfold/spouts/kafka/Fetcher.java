package dev.stormfold.spouts.kafka;

import dev.stormfold.core.JobException;
import dev.stormfold.core.input.ChunkReader;
import dev.stormfold.core.kafka.Brokers;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.ClusterResource;
import org.apache.kafka.common.ClusterResourceListener;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;

/** The thread that talks to the brokers for one lane, and fills its {@link Tray}. */
final class Fetcher {
    /** How often it looks for new partitions, and so finds out if the brokers have gone. */
    static final long SURVEY_NANOS = TimeUnit.SECONDS.toNanos(2);

    private static final int WAIT_MILLIS = 250;
    private static final int MOST_BACK_OFF_MILLIS = 4000;

    /** A pause once there is nothing left, so that a steady trickle comes in fetches that are worth their cost. */
    private static final int GATHER_MILLIS = 8;

    /** Few enough that the client's objects die young. */
    private static final int POLL_RECORDS = 4096;

    private static final int FETCH_BYTES = 16 << 20;
    private static final int PARTITION_FETCH_BYTES = 2 << 20;

    private final KafkaSource source;
    private final Brokers brokers;
    private final ChunkReader.Lane lane;
    private final Partitions partitions;
    private final Piece.Packer packer;
    private final Tray tray;
    private final GroupOffsets group;
    private final Thread thread;
    private final AtomicBoolean metadataChanged = new AtomicBoolean();

    private @Nullable Consumer<ByteBuffer, ByteBuffer> consumer;
    private Set<TopicPartition> drained = Set.of();
    private long surveyedAt;
    private long records;
    private boolean ended;
    private boolean away;
    private boolean stopped;
    private boolean commitsAtStop;

    /** This is how a consumer tells of new metadata, without which it cannot pass from one topic to its namesake. */
    private final class WatchfulDeserializer extends ByteBufferDeserializer implements ClusterResourceListener {
        @Override
        public void onUpdate(ClusterResource cluster) {
            metadataChanged.set(true);
        }
    }

    private Fetcher(
            KafkaSource source,
            ChunkReader.Lane lane,
            Partitions partitions,
            Piece.Packer packer,
            Tray tray,
            GroupOffsets group) {
        this.source = source;
        this.brokers = source.brokers();
        this.lane = lane;
        this.partitions = partitions;
        this.packer = packer;
        this.tray = tray;
        this.group = group;
        thread = new Thread(this::run, "stormfold-kafka-" + lane.number());
        thread.setDaemon(true);
    }

    static Fetcher start(
            KafkaSource source,
            ChunkReader.Lane lane,
            Partitions partitions,
            Piece.Packer packer,
            Tray tray,
            GroupOffsets group) {
        Fetcher fetcher = new Fetcher(source, lane, partitions, packer, tray, group);
        fetcher.thread.start();
        return fetcher;
    }

    /** Waits, within limits, until the clients are closed. */
    void stop(boolean commit) {
        synchronized (this) {
            stopped = true;
            commitsAtStop = commit;
            thread.interrupt();
        }
        try {
            thread.join(2 * brokers.patience().toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized boolean isStopped() {
        return stopped;
    }

    private void run() {
        try (Catalog catalog = new Catalog(source)) {
            try {
                survey(catalog, null);
                reopen();
                while (!isStopped()) {
                    turn(catalog);
                }
            } catch (InterruptedException | KafkaException e) {
                if (!isStopped()) {
                    throw e;
                }
            } finally {
                Thread.interrupted();
                closeConsumer();
            }
            if (commitsAtStop && !away) {
                group.commitAndWait(catalog);
            }
        } catch (KafkaException e) {
            tray.fail(brokers.cannot("read " + source.topics().text(), e));
        } catch (Throwable thrown) {
            tray.fail(JobException.from("the reader of " + source, thrown));
        }
    }

    private void turn(Catalog catalog) throws InterruptedException {
        group.commitSoon(catalog);
        ConsumerRecords<ByteBuffer, ByteBuffer> fetched = ConsumerRecords.empty();
        OffsetOutOfRangeException refusal = null;
        boolean hasRoom = tray.awaitRoom(WAIT_MILLIS);
        if (consumer == null || ended) {
            Thread.sleep(WAIT_MILLIS);
        } else if (hasRoom) {
            try {
                fetched = consumer.poll(Duration.ofMillis(WAIT_MILLIS));
            } catch (OffsetOutOfRangeException e) {
                refusal = e;
            }
        }
        // Only a partition that a fetch has just left empty is known to have nothing unread.
        drained = hasRoom ? without(drained, fetched.partitions()) : Set.of();
        boolean due = metadataChanged.getAndSet(false) || System.nanoTime() - surveyedAt > SURVEY_NANOS;
        if ((due || refusal != null) && survey(catalog, refusal)) {
            // What was fetched may be of another topic, and is fetched again.
            reopen();
        } else if (hasRoom && !ended) {
            deliver(fetched);
            if (source.follows() && !fetched.isEmpty() && drained.size() == partitions.openCount()) {
                Thread.sleep(GATHER_MILLIS);
            }
        }
    }

    private static Set<TopicPartition> without(Set<TopicPartition> all, Set<TopicPartition> some) {
        Set<TopicPartition> rest = new HashSet<>(all);
        rest.removeAll(some);
        return rest;
    }

    /** Tries until the brokers answer. Returns whether any cursor changed. */
    private boolean survey(Catalog catalog, @Nullable OffsetOutOfRangeException refusal) throws InterruptedException {
        for (long pause = WAIT_MILLIS; ; pause = Math.min(2 * pause, MOST_BACK_OFF_MILLIS)) {
            try {
                partitions.survey(catalog, drained, refusal);
                if (tray.wantsEnds()) {
                    tray.putEnds(partitions.ends(catalog));
                }
                surveyedAt = System.nanoTime();
                setAway(partitions.lacksLeaders());
                return partitions.hasChanges();
            } catch (RetriableException e) {
                drained = Set.of();
                setAway(true);
                Thread.sleep(pause);
            }
        }
    }

    /** Every lane sees the same brokers, so one speaks for all. */
    private void setAway(boolean now) {
        if (now != away && lane.number() == 0) {
            String topics = source.topics().text();
            lane.run()
                    .notice(
                            now
                                    ? brokers.name() + " is away; reading " + topics + " will go on when it is back"
                                    : brokers.name() + " is back; reading " + topics);
        }
        away = now;
    }

    /** A new consumer holds nothing that was fetched for the old cursors, and has no idle fetch to wait for. */
    private void reopen() {
        closeConsumer();
        drained = Set.of();
        List<Cursor> open = partitions.open();
        put(partitions.takeChanges().stream().map(Piece::new).toList());
        if (ended || open.isEmpty()) {
            return;
        }
        long share = Runtime.getRuntime().maxMemory() / 32 / lane.lanes();
        Map<String, Object> defaults = Map.of(
                ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                (int) Math.min(POLL_RECORDS, source.enough()),
                ConsumerConfig.FETCH_MAX_BYTES_CONFIG,
                (int) Math.min(FETCH_BYTES, share),
                ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
                PARTITION_FETCH_BYTES,
                // The system then sizes the socket's buffer.
                ConsumerConfig.RECEIVE_BUFFER_CONFIG,
                -1);
        consumer = new KafkaConsumer<>(
                Catalog.settings(brokers, defaults), new WatchfulDeserializer(), new ByteBufferDeserializer());
        consumer.assign(open.stream().map(Cursor::partition).toList());
        for (Cursor cursor : open) {
            consumer.seek(cursor.partition(), cursor.offset());
        }
    }

    private void deliver(ConsumerRecords<ByteBuffer, ByteBuffer> fetched) {
        List<Piece> pieces = new ArrayList<>();
        Consumer<ByteBuffer, ByteBuffer> reading = consumer;
        if (!fetched.nextOffsets().keySet().containsAll(fetched.partitions())) {
            throw JobException.failed("an interceptor hid the offsets of a fetch\nTake it out of interceptor.classes.");
        }
        if (reading != null) {
            fetched.nextOffsets().forEach((partition, next) -> {
                Cursor before = partitions.cursor(partition);
                packer.pack(before, fetched.records(partition), pieces);
                // The position also passes markers of transactions, aborted records and gaps.
                Cursor after = before.movedTo(next.offset(), next.leaderEpoch());
                pieces.add(new Piece(after));
                partitions.advance(after);
                if (!after.isOpen()) {
                    reading.pause(List.of(partition));
                }
            });
            drained = new HashSet<>();
            for (Cursor cursor : partitions.open()) {
                if (partitions.hasLeader(cursor.partition())
                        && reading.currentLag(cursor.partition()).orElse(1) <= 0) {
                    drained.add(cursor.partition());
                }
            }
        }
        records += fetched.count();
        put(pieces);
    }

    private void put(List<Piece> pieces) {
        ended = !source.follows() && (partitions.openCount() == 0 || records >= source.enough());
        tray.put(pieces, drained, ended);
    }

    private void closeConsumer() {
        if (consumer != null) {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
            consumer = null;
        }
    }
}
