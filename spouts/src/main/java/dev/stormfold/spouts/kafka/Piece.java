package dev.stormfold.spouts.kafka;

import dev.stormfold.core.bytes.ByteWriter;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * A run of one partition's records, perhaps none, and where they leave its cursor.
 *
 * @param index for each record, its offset and timestamp as differences, its key, and the length of its value
 * @param values end to end
 */
record Piece(Cursor after, int records, byte[] index, byte[] values) {
    /** Stands in an index, in place of a difference of offsets, where differences count from zero again. */
    static final int RESTART = 0;

    /** Lengths are written one higher, and this stands for null. */
    static final int NULL = 0;

    /** A piece that only moves a cursor. */
    Piece(Cursor after) {
        this(after, 0, new byte[0], new byte[0]);
    }

    int size() {
        return index.length + values.length;
    }

    /** Copies records out of the client's buffers. */
    static final class Packer {
        private final ByteWriter index = new ByteWriter();
        private final ByteWriter values = new ByteWriter();
        private final Segment.Extras extras;
        private final int pieceBytes;

        Packer(Segment.Extras extras, int pieceBytes) {
            this.extras = extras;
            this.pieceBytes = pieceBytes;
        }

        /** Adds pieces of the records that come before the cursor's end. */
        void pack(Cursor cursor, List<ConsumerRecord<ByteBuffer, ByteBuffer>> records, List<Piece> pieces) {
            int count = records.size();
            while (count > 0 && records.get(count - 1).offset() >= cursor.end()) {
                count--;
            }
            for (int from = 0; from < count; ) {
                int to = fill(records, from, count);
                ConsumerRecord<?, ?> last = records.get(to - 1);
                Cursor after = cursor.movedTo(last.offset() + 1, last.leaderEpoch());
                pieces.add(new Piece(after, to - from, index.toArray(), values.toArray()));
                from = to;
            }
        }

        /** Returns the first record that it had no room for. */
        private int fill(List<ConsumerRecord<ByteBuffer, ByteBuffer>> records, int from, int to) {
            index.clear();
            values.clear();
            index.writeCount(RESTART);
            long offset = -1;
            long timestamp = 0;
            int at = from;
            do {
                ConsumerRecord<ByteBuffer, ByteBuffer> record = records.get(at++);
                index.writeCount(record.offset() - offset);
                offset = record.offset();
                if (extras.timestamps()) {
                    index.writeSigned(record.timestamp() - timestamp);
                    timestamp = record.timestamp();
                }
                if (extras.keys()) {
                    copy(record.key(), index);
                }
                copy(record.value(), values);
            } while (at < to && index.size() + values.size() < pieceBytes);
            return at;
        }

        private void copy(@Nullable ByteBuffer bytes, ByteWriter out) {
            if (bytes == null) {
                index.writeCount(NULL);
                return;
            }
            int length = bytes.remaining();
            index.writeCount(length + 1L);
            int start = out.extend(length);
            bytes.get(out.array(), start, length);
        }
    }
}
