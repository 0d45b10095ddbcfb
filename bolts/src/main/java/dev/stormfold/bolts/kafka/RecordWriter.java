package dev.stormfold.bolts.kafka;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.output.BinaryRows;
import dev.stormfold.core.output.JsonRows;
import dev.stormfold.core.output.Schema;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns rows into the keys and values of records, a batch at a time. */
final class RecordWriter {
    /** Takes records in the order of their rows. */
    interface Receiver {
        void accept(byte @Nullable [] key, byte @Nullable [] value);
    }

    /** The key of a job's only row. A compacted topic takes no record without one. */
    private static final byte[] ONLY_KEY = {'{', '}'};

    private final Schema schema;
    private final Receiver receiver;
    private final BinaryRows rows;
    private final JsonRows keys;
    private final JsonRows values;
    private final BitSet deleted = new BitSet();
    private final ByteWriter line = new ByteWriter();

    RecordWriter(Schema schema, Receiver receiver) {
        this.schema = schema;
        this.receiver = receiver;
        rows = new BinaryRows(schema.columns());
        keys = new JsonRows(keysOf(schema.columns()));
        values = new JsonRows(schema.columns());
    }

    /** Takes a row in {@link BinaryRows}. */
    void add(ByteReader row, boolean isDeleted) {
        deleted.set(rows.size(), isDeleted);
        rows.gather(row);
        if (rows.size() == Batch.ROWS) {
            flush();
        }
    }

    void flush() {
        int size = rows.size();
        List<Column> columns = rows.takeColumns();
        List<Column> keyColumns = keysOf(columns);
        for (int row = 0; row < size; row++) {
            byte[] key = !schema.keyed() ? null : keyColumns.isEmpty() ? ONLY_KEY : json(keys, keyColumns, row);
            receiver.accept(key, deleted.get(row) ? null : json(values, columns, row));
        }
    }

    private <T> List<T> keysOf(List<T> columns) {
        return schema.keys().stream().map(columns::get).toList();
    }

    private byte[] json(JsonRows format, List<Column> columns, int row) {
        line.clear();
        format.writeRow(columns, row, line);
        int withoutLineEnd = line.size() - 1;
        return Arrays.copyOf(line.array(), withoutLineEnd);
    }
}
