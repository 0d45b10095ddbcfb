package dev.stormfold.core.input;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.column.NumberText;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.run.Run;
import java.util.List;

/** One lane's range of a counter. A chunk is only its first and last number. */
public final class CounterChunks implements ChunkReader {
    private final Run run;
    private final long end;
    private long next;

    public CounterChunks(Source.Counter counter, int lane, int lanes, Run run) {
        long share = counter.count() / lanes;
        this.run = run;
        this.next = share * lane;
        this.end = lane == lanes - 1 ? counter.count() : next + share;
    }

    @Override
    public Chunk next(int bytes, boolean now) {
        long count = Math.min(end - next, Math.max(1, bytes / Long.BYTES));
        ByteWriter head = new ByteWriter();
        head.writeCount(next);
        head.writeCount(count);
        next += count;
        run.advance(count);
        return new Chunk(head.toArray(), new byte[0], next == end);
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
                columns.forEach(column -> batch.put(column, column.type().isText() ? asText(numbers) : numbers));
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
                return 0;
            }

            @Override
            public long position(int row) {
                return first + row;
            }
        }

        private static Column asText(NumberColumn numbers) {
            TextColumn.Builder texts = new TextColumn.Builder(numbers.size());
            for (int row = 0; row < numbers.size(); row++) {
                NumberText.print(numbers, row, 0, texts.text());
                texts.endValue();
            }
            return texts.build();
        }
    }
}
