package dev.stormfold.core.output;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.run.Run;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands rows to the caller of a run, as lists of Java values. */
final class CallerSink implements RowSink {
    private final List<Field> fields;
    private final BinaryRows rows;
    private final Run run;

    CallerSink(List<Field> fields, Run run) {
        this.fields = fields;
        this.rows = new BinaryRows(fields);
        this.run = run;
    }

    @Override
    public void write(byte[] bytes, int from, int to) {
        rows.gather(new ByteReader(bytes, from));
    }

    @Override
    public void complete() {}

    @Override
    public boolean publish() {
        addValues(fields, rows, run.rows());
        return true;
    }

    /** Turns the rows that are gathered into Java values. */
    static void addValues(List<Field> fields, BinaryRows rows, List<List<@Nullable Object>> into) {
        int size = rows.size();
        List<Column> columns = rows.takeColumns();
        for (int row = 0; row < size; row++) {
            List<@Nullable Object> values = new ArrayList<>(fields.size());
            for (int i = 0; i < fields.size(); i++) {
                values.add(Values.get(fields.get(i).type(), columns.get(i), row));
            }
            into.add(values);
        }
    }
}
