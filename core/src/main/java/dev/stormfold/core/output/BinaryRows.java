package dev.stormfold.core.output;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.expression.Field;
import java.util.ArrayList;
import java.util.List;

/** Rows that will be columns again: in a later stage, a table or the caller's hands. */
public final class BinaryRows implements RowFormat {
    private final List<Field> fields;
    private final List<Column.Builder> gathered = new ArrayList<>();
    private int size;

    public BinaryRows(List<Field> fields) {
        this.fields = fields;
        startColumns();
    }

    @Override
    public void writeRow(List<Column> columns, int row, ByteWriter out) {
        for (Column column : columns) {
            column.encode(row, out);
        }
    }

    /** Reads one row, and keeps it for {@link #takeColumns}. */
    public void gather(ByteReader in) {
        for (Column.Builder column : gathered) {
            column.decode(in);
        }
        size++;
    }

    /** How many rows are gathered. */
    public int size() {
        return size;
    }

    /** Hands over the gathered rows, and starts afresh. */
    public List<Column> takeColumns() {
        List<Column> columns = gathered.stream().map(Column.Builder::build).toList();
        startColumns();
        return columns;
    }

    private void startColumns() {
        gathered.clear();
        for (Field field : fields) {
            gathered.add(Column.builder(field.type(), size));
        }
        size = 0;
    }
}
