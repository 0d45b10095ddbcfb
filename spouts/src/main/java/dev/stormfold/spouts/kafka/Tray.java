package dev.stormfold.spouts.kafka;

import dev.stormfold.core.JobException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Where a lane's fetching thread leaves pieces for the spout's thread, which must never wait for a broker. */
final class Tray {
    /** How long word of an empty partition holds good. The fetcher renews it at every survey. */
    private static final long FRESH_NANOS = Fetcher.SURVEY_NANOS + TimeUnit.SECONDS.toNanos(1);

    /**
     * What the spout takes.
     *
     * @param caughtUp the partitions that have no records beyond these pieces
     * @param waiting the partitions that the tray still has pieces of
     * @param last whether nothing more will come
     */
    record Load(List<Piece> pieces, Set<TopicPartition> caughtUp, Set<TopicPartition> waiting, boolean last) {}

    private final ArrayDeque<Piece> pieces = new ArrayDeque<>();
    private final long capacity;
    private Set<TopicPartition> drained = Set.of();
    private @Nullable JobException failure;
    private @Nullable Map<TopicPartition, Long> ends;
    private long bytes;
    private long heardAt;
    private boolean started;
    private boolean changed;
    private boolean ended;

    Tray(long capacity) {
        this.capacity = capacity;
    }

    /** Waits a while for room, and says whether there is some. */
    synchronized boolean awaitRoom(long millis) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        while (bytes >= capacity && System.nanoTime() - deadline < 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return bytes < capacity;
    }

    /** Adds pieces, and says which partitions have no records beyond them. */
    synchronized void put(List<Piece> more, Set<TopicPartition> nowDrained, boolean last) {
        for (Piece piece : more) {
            pieces.add(piece);
            bytes += piece.size();
        }
        changed |= !started || !more.isEmpty() || !nowDrained.equals(drained) || last;
        drained = nowDrained;
        ended = last;
        started = true;
        heardAt = System.nanoTime();
        notifyAll();
    }

    /** Where the logs ended at the last survey. The fetcher looks only once this has been asked. */
    synchronized Map<TopicPartition, Long> ends() {
        ends = ends == null ? Map.of() : ends;
        return ends;
    }

    synchronized boolean wantsEnds() {
        return ends != null;
    }

    synchronized void putEnds(Map<TopicPartition, Long> now) {
        ends = now;
    }

    synchronized void fail(JobException cause) {
        failure = cause;
    }

    /**
     * Takes about this many bytes, or returns null if there is no news at all. Pieces of no size are always taken
     * together, and so the cursors of a start are saved all or none.
     *
     * @param now whether to take less than half as many
     */
    synchronized @Nullable Load take(int wanted, boolean now) {
        if (failure != null) {
            throw failure;
        }
        if (!drained.isEmpty() && System.nanoTime() - heardAt > FRESH_NANOS) {
            drained = Set.of();
            changed = true;
        }
        boolean gives = !pieces.isEmpty() && (now || bytes >= wanted / 2);
        if (!gives && !changed) {
            return null;
        }
        List<Piece> taken = new ArrayList<>();
        long size = 0;
        while (gives
                && !pieces.isEmpty()
                && (size == 0 || size + pieces.element().size() <= wanted)) {
            size += pieces.element().size();
            taken.add(pieces.remove());
        }
        bytes -= size;
        changed = false;
        notifyAll();
        Set<TopicPartition> waiting = new HashSet<>();
        pieces.forEach(piece -> waiting.add(piece.after().partition()));
        Set<TopicPartition> caughtUp = new HashSet<>(drained);
        caughtUp.removeAll(waiting);
        return new Load(taken, caughtUp, waiting, ended && pieces.isEmpty());
    }
}
