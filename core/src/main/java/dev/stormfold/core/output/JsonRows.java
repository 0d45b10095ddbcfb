package dev.stormfold.core.output;

import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Printer;
import dev.stormfold.core.expression.Field;
import java.util.ArrayList;
import java.util.List;

/** JSON Lines: an object for each row. */
public final class JsonRows implements RowFormat {
    private final List<Field> fields;
    private final List<byte[]> labels = new ArrayList<>();

    public JsonRows(List<Field> fields) {
        this.fields = fields;
        for (Field field : fields) {
            ByteWriter label = new ByteWriter();
            label.writeByte(labels.isEmpty() ? '{' : ',');
            Printer.printJson(field.name(), label);
            label.writeByte(':');
            labels.add(label.toArray());
        }
    }

    @Override
    public void writeRow(List<Column> columns, int row, ByteWriter out) {
        for (int i = 0; i < columns.size(); i++) {
            out.write(labels.get(i));
            Printer.printJson(fields.get(i).type(), columns.get(i), row, out);
        }
        out.writeByte('}');
        out.writeByte('\n');
    }
}
