package dev.stormfold.core.input;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One lane's range of a counter. A chunk is only its first number and how many there are. A counter that follows is all
 * in the first lane, since time moves by the order of its rows.
 */
public final class CounterChunks implements ChunkReader {
    private static final long TRACK = 0;
    private static final double SECOND = 1e6;

    private final Source.Counter counter;
    private final Lane lane;
    private final long start;
    private final long end;
    private final long openedAt;
    private long next;

    /** How many numbers this process has given. The pace counts from its start, so a resume does not rush. */
    private long given;

    public CounterChunks(Source.Counter counter, Lane lane) {
        this.counter = counter;
        this.lane = lane;
        int lanes = counter.follows() ? 1 : lane.lanes();
        long share = counter.count() / lanes;
        next = share * Math.min(lane.number(), lanes);
        start = next;
        end = lane.number() >= lanes - 1 ? counter.count() : next + share;
        openedAt = lane.run().surroundings().now();
    }

    @Override
    public @Nullable Chunk next(int bytes, boolean now) {
        long full = Math.max(1, bytes / Long.BYTES);
        long due = Math.min(end - next, allowed());
        long count = now || due >= full / 2 || due == end - next ? Math.min(due, full) : 0;
        if (counter.follows() && next < end) {
            if (due > 0) {
                lane.tracks().behind(TRACK);
            }
            if (count == due) {
                lane.tracks().caughtUp(TRACK);
            }
        }
        if (count == 0 && next < end) {
            return null;
        }
        ByteWriter head = new ByteWriter();
        head.writeCount(next);
        head.writeCount(count);
        next += count;
        given += count;
        lane.run().advance(count);
        return new Chunk(head.toArray(), new byte[0], next == end, position(), false);
    }

    private long allowed() {
        if (counter.perSecond() == 0) {
            return Long.MAX_VALUE;
        }
        double elapsed = (double) (lane.run().surroundings().now() - openedAt);
        return Math.max(0, (long) (elapsed * counter.perSecond() / SECOND) - given);
    }

    @Override
    public Standing standing() {
        long left = Math.max(0, end - next);
        return new Standing(next - start, Math.min(left, allowed()), Standing.Unit.RECORDS);
    }

    @Override
    public byte[] position() {
        ByteWriter step = new ByteWriter();
        step.writeCount(next);
        return step.toArray();
    }

    @Override
    public void restore(byte[] step) {
        long restored = step.length == 0 ? next : new ByteReader(step).readCount();
        lane.run().advance(restored - next);
        next = restored;
    }

    /** Spells out a chunk's numbers. */
    static final class Numbers implements Decoder {
        private final List<Field> columns;

        Numbers(List<Field> columns) {
            this.columns = columns;
        }

        @Override
        public Sightings decode(byte[] head, byte[] body, Receiver receiver) {
            ByteReader in = new ByteReader(head);
            long start = in.readCount();
            long count = in.readCount();
            for (long done = 0; done < count; done += Batch.ROWS) {
                long first = start + done;
                NumberColumn numbers = new NumberColumn((int) Math.min(Batch.ROWS, count - done));
                for (int row = 0; row < numbers.size(); row++) {
                    numbers.set(row, first + row, 0);
                }
                Batch batch = new Batch(numbers.size());
                columns.forEach(column -> batch.put(column, numbers));
                receiver.accept(batch, new Numbered(first));
            }
            return new Sightings();
        }

        private record Numbered(long first) implements Origins {
            @Override
            public Origin of(int row) {
                return new Origin(name(), Origin.NO_LINE, Long.toString(position(row)));
            }

            @Override
            public String name() {
                return "counter";
            }

            @Override
            public long track() {
                return TRACK;
            }

            @Override
            public long position(int row) {
                return first + row;
            }
        }
    }
}
