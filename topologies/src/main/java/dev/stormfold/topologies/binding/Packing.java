package dev.stormfold.topologies.binding;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Field;
import java.util.HexFormat;
import java.util.List;

/**
 * Strings several columns into one, for what takes a single column, such as {@code min} or {@code top}. A packed value is
 * the hexadecimal text of the columns' encodings, so it is equal and sorts exactly when and as they do.
 */
final class Packing {
    private static final HexFormat HEX = HexFormat.of();

    private Packing() {}

    /** The text of one row. */
    private static String pack(List<Column> columns, int row) {
        ByteWriter bytes = new ByteWriter();
        for (Column column : columns) {
            column.encode(row, bytes);
        }
        return HEX.formatHex(bytes.array(), 0, bytes.size());
    }

    /** Is null where the first column is. */
    record Pack(List<Expression> parts) implements Expression {
        @Override
        public Type type() {
            return Type.TEXT;
        }

        @Override
        public Column compute(Batch batch) {
            List<Column> columns = parts.stream().map(batch::get).toList();
            TextColumn.Builder packed = new TextColumn.Builder(batch.size());
            for (int row = 0; row < batch.size(); row++) {
                if (columns.get(0).isNull(row)) {
                    packed.addNull();
                } else {
                    packed.add(pack(columns, row));
                }
            }
            return packed.build();
        }
    }

    /** Supplies the fields from the packed text, or nulls where it is null or empty, and then computes the objects that they make. */
    record Unpack(Expression packed, List<Field> fields, Expression objects) implements Expression {
        @Override
        public Type type() {
            return Type.OBJECT;
        }

        @Override
        public Column compute(Batch batch) {
            TextColumn texts = batch.texts(packed);
            List<Column.Builder> columns = fields.stream()
                    .map(field -> Column.builder(field.type(), batch.size()))
                    .toList();
            for (int row = 0; row < batch.size(); row++) {
                if (texts.start(row) == texts.end(row)) {
                    columns.forEach(Column.Builder::addNull);
                } else {
                    ByteReader bytes = new ByteReader(HEX.parseHex(texts.string(row)));
                    columns.forEach(column -> column.decode(bytes));
                }
            }
            for (int i = 0; i < fields.size(); i++) {
                batch.put(fields.get(i), columns.get(i).build());
            }
            return batch.get(objects);
        }
    }
}
