package dev.stormfold.core.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.expression.Field;
import java.util.List;

/** Keeps the first rows until it knows how wide their columns are, then writes a {@link Table}. */
final class TableSink implements RowSink {
    private final List<Field> columns;
    private final BinaryRows rows;
    private final RowSink text;
    private long total;

    TableSink(List<Field> columns, RowSink text) {
        this.columns = columns;
        this.rows = new BinaryRows(columns);
        this.text = text;
    }

    @Override
    public void write(byte[] bytes, int from, int to) {
        if (total++ < Table.MOST_ROWS) {
            rows.gather(new ByteReader(bytes, from));
        }
    }

    @Override
    public void complete() {
        int shown = rows.size();
        byte[] table = Table.render(columns, rows.takeColumns(), shown, total).getBytes(UTF_8);
        text.write(table, 0, table.length);
        text.complete();
    }

    @Override
    public boolean publish() {
        return text.publish();
    }
}
