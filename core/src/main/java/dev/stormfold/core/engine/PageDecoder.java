package dev.stormfold.core.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.Decoder;
import dev.stormfold.core.input.Origin;
import dev.stormfold.core.input.Origins;
import dev.stormfold.core.input.Sightings;
import dev.stormfold.core.output.BinaryRows;
import dev.stormfold.core.output.DelimitedRows;
import java.util.ArrayList;
import java.util.List;

/** Gives a later stage the rows of the one before. */
final class PageDecoder implements Decoder {
    private final List<Field> columns;
    private final String source;
    private final boolean afterLatest;
    private final boolean changes;

    /** The pages are those of this round, and hold changes if the job follows. */
    PageDecoder(List<Field> columns, int round, boolean afterLatest, boolean changes) {
        this.columns = columns;
        this.afterLatest = afterLatest;
        this.changes = changes;
        source = "the result of stage " + (round + 1);
    }

    private record Row(byte[] id, boolean closed, int start) {}

    @Override
    public Sightings decode(byte[] head, byte[] body, Receiver receiver) {
        decode(body, false, receiver);
        return new Sightings();
    }

    /** Gives the rows of a page, or else the former rows that they replace. */
    void decode(byte[] body, boolean former, Receiver receiver) {
        BinaryRows gathered = new BinaryRows(columns);
        List<Row> rows = new ArrayList<>();
        for (PageRows page = new PageRows(body); page.next(); ) {
            if (!changes || (!ChangeRows.isDeleted(page) && ChangeRows.isFormer(page) == former)) {
                ByteReader in = new ByteReader(body, page.rowStart());
                in.skip(changes ? in.readSize() : 0);
                rows.add(new Row(page.order(), changes && ChangeRows.isClosed(page), in.position()));
                if (afterLatest) {
                    in.skip(in.readSize());
                    in.readCount();
                }
                gathered.gather(in);
            }
            if (rows.size() == Batch.ROWS || (page.rowEnd() == body.length && !rows.isEmpty())) {
                List<Column> values = gathered.takeColumns();
                receiver.accept(new Batch(rows.size(), columns, values), new Rows(body, values, rows));
                rows.clear();
            }
        }
    }

    /** The rows of one batch. */
    final class Rows implements Origins {
        private final byte[] body;
        private final List<Column> values;
        private final List<Row> rows;

        private Rows(byte[] body, List<Column> values, List<Row> rows) {
            this.body = body;
            this.values = values;
            this.rows = rows;
        }

        byte[] id(int row) {
            return rows.get(row).id();
        }

        boolean isClosed(int row) {
            return rows.get(row).closed();
        }

        @Override
        public Origin of(int row) {
            ByteWriter text = new ByteWriter();
            new DelimitedRows(columns, ',', false).writeRow(values, row, text);
            String record = new String(text.array(), 0, Math.max(0, text.size() - 1), UTF_8);
            ByteReader spot = new ByteReader(body, rows.get(row).start());
            return afterLatest
                    ? new Origin(spot.readString(), spot.readCount(), record, id(row))
                    : new Origin(source, Origin.NO_LINE, record, id(row));
        }

        @Override
        public String name() {
            return source;
        }

        @Override
        public long track() {
            return 0;
        }

        @Override
        public long position(int row) {
            return row;
        }
    }
}
