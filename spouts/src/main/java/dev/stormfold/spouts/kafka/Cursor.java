package dev.stormfold.spouts.kafka;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/**
 * How far a partition has been read.
 *
 * @param topicId tells the topic from a later one of the same name. It is zero once the topic is deleted
 * @param next the first offset that has not been read
 * @param epoch that of the leader which wrote the record before, by which a broker can tell that its log was cut short
 * @param end the offset to stop before, or {@link #ENDLESS}
 * @param shift what to add to an offset for a position that grows even if offsets start again
 */
record Cursor(TopicPartition partition, Uuid topicId, long next, int epoch, long end, long shift) {
    static final long ENDLESS = Long.MAX_VALUE;
    static final int NO_EPOCH = -1;

    /** Whether more may come. */
    boolean isOpen() {
        return next < end && !isDeleted();
    }

    boolean isDeleted() {
        return topicId.equals(Uuid.ZERO_UUID);
    }

    Cursor movedTo(long offset, Optional<Integer> leaderEpoch) {
        return new Cursor(partition, topicId, Math.min(offset, end), leaderEpoch.orElse(NO_EPOCH), end, shift);
    }

    /** Goes back to offsets that now mean other records. A bounded read has no claim on those, and ends. */
    Cursor restartedAt(Uuid id, long offset) {
        return new Cursor(partition, id, offset, NO_EPOCH, end == ENDLESS ? ENDLESS : offset, shift + next);
    }

    OffsetAndMetadata offset() {
        return new OffsetAndMetadata(next, epoch == NO_EPOCH ? Optional.empty() : Optional.of(epoch), "");
    }

    /** A step is never empty, so even a lane with no partition remembers that it has started. It ends with how many records the lane has read. */
    static byte[] step(Collection<Cursor> cursors, long records) {
        ByteWriter out = new ByteWriter();
        out.writeCount(cursors.size());
        for (Cursor cursor : cursors) {
            out.writeString(cursor.partition.topic());
            out.writeCount(cursor.partition.partition());
            out.writeSigned(cursor.topicId.getMostSignificantBits());
            out.writeSigned(cursor.topicId.getLeastSignificantBits());
            out.writeCount(cursor.next);
            out.writeSigned(cursor.epoch);
            out.writeCount(cursor.end);
            out.writeCount(cursor.shift);
        }
        out.writeCount(records);
        return out.toArray();
    }

    static long recordsBefore(byte[] step) {
        ByteReader in = new ByteReader(step);
        read(in);
        return in.hasMore() ? in.readCount() : 0;
    }

    static List<Cursor> read(byte[] step) {
        return read(new ByteReader(step));
    }

    private static List<Cursor> read(ByteReader in) {
        List<Cursor> cursors = new ArrayList<>();
        for (int count = in.hasMore() ? in.readSize() : 0; count > 0; count--) {
            cursors.add(new Cursor(
                    new TopicPartition(in.readString(), in.readSize()),
                    new Uuid(in.readSigned(), in.readSigned()),
                    in.readCount(),
                    (int) in.readSigned(),
                    in.readCount(),
                    in.readCount()));
        }
        return cursors;
    }
}
