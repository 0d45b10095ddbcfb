package dev.stormfold.spouts.kafka;

import dev.stormfold.core.JobException;
import dev.stormfold.core.input.ChunkReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** A lane's cursors, as far as records have been fetched. It keeps them true to what the brokers hold. */
final class Partitions {
    /** Brokers learn of a topic one after another, so one that seems to be missing gets a second look. */
    private static final int SECOND_LOOK_MILLIS = 500;

    private final KafkaSource source;
    private final ChunkReader.Lane lane;
    private final FirstStart firstStart;
    private final Map<TopicPartition, Cursor> cursors = new HashMap<>();
    private final List<Cursor> changes = new ArrayList<>();
    private Set<TopicPartition> leaderless = Set.of();
    private boolean started;

    Partitions(
            KafkaSource source,
            ChunkReader.Lane lane,
            FirstStart firstStart,
            Collection<Cursor> saved,
            boolean started) {
        this.source = source;
        this.lane = lane;
        this.firstStart = firstStart;
        this.started = started;
        saved.forEach(this::advance);
    }

    Cursor cursor(TopicPartition partition) {
        Cursor cursor = cursors.get(partition);
        if (cursor == null) {
            throw new IllegalStateException(partition + " is not of this lane");
        }
        return cursor;
    }

    void advance(Cursor cursor) {
        cursors.put(cursor.partition(), cursor);
    }

    List<Cursor> open() {
        return cursors.values().stream().filter(Cursor::isOpen).toList();
    }

    int openCount() {
        return open().size();
    }

    boolean hasLeader(TopicPartition partition) {
        return !leaderless.contains(partition);
    }

    /** Whether any partition of the source, in whatever lane, cannot be read now. */
    boolean lacksLeaders() {
        return !leaderless.isEmpty();
    }

    boolean hasChanges() {
        return !changes.isEmpty();
    }

    /** The cursors that surveys have made or moved. */
    List<Cursor> takeChanges() {
        List<Cursor> taken = List.copyOf(changes);
        changes.clear();
        return taken;
    }

    /**
     * Finds new partitions and lost offsets. If a broker does not answer, it may be called again.
     *
     * @param drained the partitions that had no more records when last fetched
     * @param refusal what the last fetch threw, if anything
     */
    void survey(Catalog catalog, Set<TopicPartition> drained, @Nullable OffsetOutOfRangeException refusal)
            throws InterruptedException {
        Catalog.Listing listing = catalog.list();
        if (!listing.ids().keySet().containsAll(partitionsOf(open()))) {
            Thread.sleep(SECOND_LOOK_MILLIS);
            listing = catalog.list();
        }
        leaderless = listing.leaderless();
        for (Cursor cursor : open()) {
            if (!cursor.topicId().equals(listing.ids().get(cursor.partition()))) {
                deleted(cursor, listing.ids().containsKey(cursor.partition()), drained.contains(cursor.partition()));
            }
        }
        if (!started) {
            start(catalog, listing.ids());
        }
        if (source.follows()) {
            add(catalog, listing.ids());
        }
        // After any change, a new consumer meets the refusal again if it still stands.
        if (refusal != null && !hasChanges()) {
            outOfRange(catalog, refusal);
        }
        if (!source.follows()) {
            checkEnds(catalog, drained);
        }
    }

    /** Only the partitions of the first start begin where the job says. */
    private void start(Catalog catalog, Map<TopicPartition, Uuid> ids) {
        for (Cursor cursor : firstStart.agree(() -> find(catalog, ids.keySet(), ids, source.start()))) {
            if (StablePartitioner.readerOf(cursor.partition(), lane.lanes()) == lane.number()) {
                change(cursor);
            }
        }
        started = true;
    }

    /** Later ones are read whole. */
    private void add(Catalog catalog, Map<TopicPartition, Uuid> ids) {
        Set<TopicPartition> added = new HashSet<>(StablePartitioner.share(ids.keySet(), lane.number(), lane.lanes()));
        added.removeIf(partition ->
                cursors.containsKey(partition) && !cursor(partition).isDeleted());
        find(catalog, added, ids, KafkaSource.EARLIEST).forEach(this::change);
    }

    private List<Cursor> find(Catalog catalog, Set<TopicPartition> some, Map<TopicPartition, Uuid> ids, long time) {
        Map<TopicPartition, Long> starts = catalog.offsets(some, time);
        Map<TopicPartition, Long> ends = source.follows() ? Map.of() : catalog.offsets(some, KafkaSource.LATEST);
        List<Cursor> found = new ArrayList<>();
        starts.forEach((partition, start) -> {
            long shift = cursors.containsKey(partition) ? cursor(partition).shift() : 0;
            long end = ends.getOrDefault(partition, Cursor.ENDLESS);
            found.add(new Cursor(
                    partition, ids.getOrDefault(partition, Uuid.ZERO_UUID), start, Cursor.NO_EPOCH, end, shift));
        });
        return found;
    }

    /** Where the logs of the open partitions end now, as far as they have leaders. */
    Map<TopicPartition, Long> ends(Catalog catalog) {
        return catalog.offsets(
                partitionsOf(open()).stream().filter(this::hasLeader).toList(), KafkaSource.LATEST);
    }

    /** Topics that a pattern finds may come and go, as long as they were read to the end. */
    private void deleted(Cursor cursor, boolean madeAgain, boolean wasDrained) {
        String what =
                Segment.name(cursor.partition()) + ": the topic was deleted" + (madeAgain ? " and made again" : "");
        if (wasDrained
                && source.follows()
                && !source.topics().named().contains(cursor.partition().topic())) {
            lane.run().notice(what + ", after it was read up to offset " + cursor.next());
        } else {
            lose(what + ", so any offsets from " + cursor.next() + " on are lost");
        }
        change(cursor.restartedAt(Uuid.ZERO_UUID, 0));
    }

    private void outOfRange(Catalog catalog, OffsetOutOfRangeException refusal) {
        Map<TopicPartition, Long> ends = catalog.offsets(refusal.partitions(), KafkaSource.LATEST);
        Map<TopicPartition, OffsetAndMetadata> forks =
                refusal instanceof LogTruncationException truncation ? truncation.divergentOffsets() : Map.of();
        catalog.offsets(refusal.partitions(), KafkaSource.EARLIEST).forEach((partition, first) -> {
            Cursor cursor = cursor(partition);
            if (first > cursor.next()) {
                long lastLost = Math.min(first, cursor.end()) - 1;
                lose(Segment.name(partition) + ": offsets " + cursor.next() + " to " + lastLost
                        + " are lost, since they were deleted before they were read");
                change(cursor.movedTo(first, Optional.empty()));
            } else {
                OffsetAndMetadata fork = forks.get(partition);
                long end = fork == null ? ends.getOrDefault(partition, first) : fork.offset();
                truncated(cursor, Math.max(first, Math.min(end, cursor.next())), cursor.next());
            }
        });
    }

    /** A bounded read would wait for ever for an end that the log no longer reaches. */
    private void checkEnds(Catalog catalog, Set<TopicPartition> drained) {
        List<TopicPartition> stalled =
                partitionsOf(open()).stream().filter(drained::contains).toList();
        catalog.offsets(stalled, KafkaSource.LATEST).forEach((partition, end) -> {
            Cursor cursor = cursor(partition);
            if (end < cursor.end() && end <= cursor.next()) {
                truncated(cursor, end, cursor.end());
            }
        });
    }

    private void truncated(Cursor cursor, long from, long to) {
        lose(Segment.name(cursor.partition()) + ": the log was truncated, so offsets " + from
                + (to > from ? " to " + (to - 1) : " and later") + " are lost");
        change(cursor.restartedAt(cursor.topicId(), from));
    }

    private void lose(String what) {
        if (!source.skipsLost()) {
            throw JobException.failed(
                    what + "\nTo go on without them, run with --skip-lost. To start again, use --fresh.");
        }
        lane.run().notice(what + "; going on without them");
    }

    private void change(Cursor cursor) {
        advance(cursor);
        changes.add(cursor);
    }

    private static List<TopicPartition> partitionsOf(List<Cursor> some) {
        return some.stream().map(Cursor::partition).toList();
    }
}
