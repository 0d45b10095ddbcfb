package dev.stormfold.core.key;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.column.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Strings the parts of a key together, in {@linkplain Column#encode canonical form}, so that keys are compared and sorted
 * as plain bytes. A last part that is text needs no end mark and stays as it is, so the commonest key is not even copied.
 */
public final class KeyCodec {
    private final List<Type> types;
    private final int encodedParts;

    public KeyCodec(List<Type> types) {
        this.types = types;
        boolean endsInText = !types.isEmpty() && types.get(types.size() - 1).isText();
        encodedParts = endsInText ? types.size() - 1 : types.size();
    }

    public Slices encode(List<Column> parts, int rows) {
        TextColumn last = encodedParts < parts.size() ? (TextColumn) parts.get(encodedParts) : null;
        if (encodedParts == 0 && last != null && !last.hasNulls()) {
            return new Slices(last.bytes(), last.starts(), last.ends(), rows);
        }
        int[] starts = new int[rows];
        int[] ends = new int[rows];
        ByteWriter out = new ByteWriter(Long.BYTES * (rows * parts.size() + 1));
        for (int row = 0; row < rows; row++) {
            starts[row] = out.size();
            for (int part = 0; part < encodedParts; part++) {
                parts.get(part).encode(row, out);
            }
            if (last != null && last.isNull(row)) {
                out.writeByte(Column.NULL);
            } else if (last != null) {
                out.write(last.bytes(), last.start(row), last.end(row));
            }
            ends[row] = out.size();
        }
        return new Slices(out.array(), starts, ends, rows);
    }

    /** The parts of some keys, a column each. */
    public List<Column> decode(Slices keys) {
        List<Column> parts = new ArrayList<>();
        // Each part is read for all the keys in turn, so this is how far each key has been read.
        int[] positions = Arrays.copyOf(keys.starts(), keys.size());
        ByteReader in = new ByteReader(keys.bytes());
        for (int part = 0; part < encodedParts; part++) {
            Column.Builder values = Column.builder(types.get(part), keys.size());
            for (int key = 0; key < keys.size(); key++) {
                in.moveTo(positions[key]);
                values.decode(in);
                positions[key] = in.position();
            }
            parts.add(values.build());
        }
        if (encodedParts < types.size()) {
            parts.add(rest(keys, positions));
        }
        return parts;
    }

    private static TextColumn rest(Slices keys, int[] starts) {
        int[] ends = Arrays.copyOf(keys.ends(), keys.size());
        for (int key = 0; key < keys.size(); key++) {
            if (starts[key] < ends[key] && keys.bytes()[starts[key]] == (byte) Column.NULL) {
                starts[key] = TextColumn.NOWHERE;
                ends[key] = TextColumn.NOWHERE;
            }
        }
        return new TextColumn(keys.bytes(), starts, ends, keys.size());
    }
}
