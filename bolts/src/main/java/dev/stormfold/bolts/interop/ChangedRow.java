package dev.stormfold.bolts.interop;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.output.BinaryRows;
import dev.stormfold.core.output.Change;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Change}, with its row as the Java objects that {@link Values} gives. */
public record ChangedRow(List<@Nullable Object> values, boolean deleted, boolean closed) {
    static List<ChangedRow> of(List<Change> changes, List<Field> fields) {
        BinaryRows decoder = new BinaryRows(fields);
        changes.forEach(change -> decoder.gather(new ByteReader(change.row())));
        List<Column> columns = decoder.takeColumns();
        List<ChangedRow> rows = new ArrayList<>(changes.size());
        for (Change change : changes) {
            List<@Nullable Object> values = new ArrayList<>(fields.size());
            for (int i = 0; i < fields.size(); i++) {
                values.add(Values.get(fields.get(i).type(), columns.get(i), rows.size()));
            }
            rows.add(new ChangedRow(values, change.deleted(), change.closed()));
        }
        return rows;
    }
}
