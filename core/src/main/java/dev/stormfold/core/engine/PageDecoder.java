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
public final class PageDecoder implements Decoder {
    private final List<Field> columns;
    private final String source;

    public PageDecoder(Round round) {
        columns = round.stage().inputs();
        source = "the result of stage " + round.index();
    }

    @Override
    public Sightings decode(byte[] head, byte[] body, Receiver receiver) {
        BinaryRows rows = new BinaryRows(columns);
        List<byte[]> orders = new ArrayList<>();
        for (PageRows page = new PageRows(body); page.next(); ) {
            orders.add(page.order());
            rows.gather(new ByteReader(body, page.rowStart()));
            if (rows.size() == Batch.ROWS || page.rowEnd() == body.length) {
                int size = rows.size();
                List<Column> values = rows.takeColumns();
                receiver.accept(new Batch(size, columns, values), new Rows(values, orders));
                orders.clear();
            }
        }
        return new Sightings();
    }

    private final class Rows implements Origins {
        private final List<Column> values;
        private final List<byte[]> orders;

        Rows(List<Column> values, List<byte[]> orders) {
            this.values = values;
            this.orders = orders;
        }

        @Override
        public Origin of(int row) {
            return originOf(values, row, orders.get(row));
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

    private Origin originOf(List<Column> values, int row, byte[] order) {
        ByteWriter text = new ByteWriter();
        new DelimitedRows(columns, ',', false).writeRow(values, row, text);
        return new Origin(source, Origin.NO_LINE, new String(text.array(), 0, text.size() - 1, UTF_8), order);
    }
}
