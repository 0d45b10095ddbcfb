package dev.stormfold.core.output;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Field;
import java.util.List;

/** Takes rows in {@link BinaryRows}, and formats them a batch at a time for a sink of text. */
final class FormattingSink implements RowSink {
    private final BinaryRows rows;
    private final RowFormat format;
    private final RowSink text;
    private final ByteWriter formatted = new ByteWriter();

    FormattingSink(List<Field> columns, RowFormat format, RowSink text) {
        this.rows = new BinaryRows(columns);
        this.format = format;
        this.text = text;
    }

    @Override
    public void write(byte[] bytes, int from, int to) {
        rows.gather(new ByteReader(bytes, from));
        if (rows.size() == Batch.ROWS) {
            flush();
        }
    }

    @Override
    public void complete() {
        flush();
        text.complete();
    }

    @Override
    public boolean publish() {
        return text.publish();
    }

    @Override
    public long guarded() {
        return format.guarded();
    }

    private void flush() {
        int size = rows.size();
        List<Column> columns = rows.takeColumns();
        for (int row = 0; row < size; row++) {
            formatted.clear();
            format.writeRow(columns, row, formatted);
            text.write(formatted.array(), 0, formatted.size());
        }
    }
}
