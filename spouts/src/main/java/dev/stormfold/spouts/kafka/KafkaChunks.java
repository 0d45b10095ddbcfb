package dev.stormfold.spouts.kafka;

import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.input.ChunkReader;
import dev.stormfold.core.input.Standing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Makes chunks of what a lane's {@link Fetcher} brings. A topic may be compacted at any time, so a chunk cannot be read
 * again and is saved whole. Its step is the cursors that it moved.
 */
final class KafkaChunks implements ChunkReader {
    private final KafkaSource source;
    private final Segment.Extras extras;
    private final Lane lane;
    private final FirstStart firstStart;
    private final GroupOffsets group;

    /** As far as chunks have been handed out. */
    private final Map<TopicPartition, Cursor> cursors = new HashMap<>();

    /** The partitions that {@link Lane#tracks} knows of. */
    private final Map<TopicPartition, Long> tracks = new HashMap<>();

    private @Nullable Tray tray;
    private @Nullable Fetcher fetcher;
    private long records;
    private boolean started;
    private boolean surveyed;
    private boolean closed;

    KafkaChunks(KafkaSource source, Segment.Extras extras, Lane lane, FirstStart firstStart) {
        this.source = source;
        this.extras = extras;
        this.lane = lane;
        this.firstStart = firstStart;
        group = new GroupOffsets(source, lane.run());
        // Until it knows its partitions, this lane must not let the others close windows.
        lane.tracks().behind(Segment.NO_TRACK);
    }

    @Override
    public synchronized void restore(byte[] step) {
        started |= step.length > 0;
        Cursor.read(step).forEach(cursor -> cursors.put(cursor.partition(), cursor));
        count(Cursor.recordsBefore(step) - records);
    }

    @Override
    public synchronized byte[] position() {
        return started ? Cursor.step(cursors.values(), records) : new byte[0];
    }

    @Override
    public void settled(byte[] step) {
        group.reached(Cursor.read(step));
    }

    @Override
    public synchronized @Nullable Chunk next(int bytes, boolean now) {
        if (closed) {
            return null;
        }
        if (tray == null) {
            tray = new Tray(2L * bytes);
            Partitions partitions = new Partitions(source, lane, firstStart, cursors.values(), started);
            fetcher = Fetcher.start(source, lane, partitions, new Piece.Packer(extras, bytes / 4), tray, group);
        }
        // The start is saved at once, or after a crash "latest" would mean a later place.
        Tray.Load load = tray.take(bytes, now || !started);
        if (load == null) {
            return null;
        }
        load.pieces().forEach(piece -> cursors.put(piece.after().partition(), piece.after()));
        tellTracks(load);
        if (load.pieces().isEmpty() && !load.last() && started) {
            return null;
        }
        started = true;
        count(load.pieces().stream().mapToLong(Piece::records).sum());
        return chunkOf(load, extras, records);
    }

    private void count(long more) {
        records += more;
        lane.run().advance(more);
    }

    /** What is behind is in offsets, of which a few may hold no record. */
    @Override
    public synchronized @Nullable Standing standing() {
        Map<TopicPartition, Long> ends = source.follows() && tray != null ? tray.ends() : Map.of();
        long behind = 0;
        for (Cursor cursor : cursors.values()) {
            long end = source.follows() ? ends.getOrDefault(cursor.partition(), 0L) : cursor.end();
            behind += cursor.isOpen() ? Math.max(0, end - cursor.next()) : 0;
        }
        return started ? new Standing(records, behind, Standing.Unit.RECORDS) : null;
    }

    private void tellTracks(Tray.Load load) {
        if (!surveyed) {
            cursors.keySet().forEach(this::track);
            lane.tracks().gone(Segment.NO_TRACK);
            surveyed = true;
        }
        load.waiting().forEach(this::track);
        // New records wake a track, even if they are all in this chunk.
        load.pieces().forEach(piece -> lane.tracks().behind(track(piece.after().partition())));
        tracks.entrySet().removeIf(track -> {
            Cursor cursor = cursors.get(track.getKey());
            boolean gone =
                    cursor != null && cursor.isDeleted() && !load.waiting().contains(track.getKey());
            if (gone) {
                lane.tracks().gone(track.getValue());
            } else if (load.caughtUp().contains(track.getKey())) {
                lane.tracks().caughtUp(track.getValue());
            } else {
                lane.tracks().behind(track.getValue());
            }
            return gone;
        });
    }

    private long track(TopicPartition partition) {
        return tracks.computeIfAbsent(partition, Segment::track);
    }

    static Chunk chunkOf(Tray.Load load, Segment.Extras extras, long recordsSoFar) {
        record Stretch(TopicPartition partition, long shift) {}
        Map<Stretch, List<Piece>> stretches = new LinkedHashMap<>();
        Map<TopicPartition, Cursor> moved = new HashMap<>();
        int size = 0;
        for (Piece piece : load.pieces()) {
            Cursor after = piece.after();
            moved.put(after.partition(), after);
            if (piece.records() > 0) {
                stretches
                        .computeIfAbsent(new Stretch(after.partition(), after.shift()), stretch -> new ArrayList<>())
                        .add(piece);
                size += piece.size();
            }
        }
        ByteWriter head = new ByteWriter();
        ByteWriter body = new ByteWriter(size);
        extras.write(head);
        stretches.forEach((stretch, pieces) -> {
            int indexFrom = body.size();
            pieces.forEach(piece -> body.write(piece.index()));
            int records = pieces.stream().mapToInt(Piece::records).sum();
            new Segment(stretch.partition(), stretch.shift(), records, indexFrom, body.size()).write(head);
            pieces.forEach(piece -> body.write(piece.values()));
        });
        return new Chunk(head.toArray(), body.array(), load.last(), Cursor.step(moved.values(), recordsSoFar), false);
    }

    @Override
    public void close() {
        boolean finished = lane.run().hasFinished();
        Fetcher running;
        synchronized (this) {
            running = closed ? null : fetcher;
            closed = true;
            if (finished) {
                group.reached(cursors.values());
            }
        }
        if (running != null) {
            running.stop(finished);
        }
    }
}
