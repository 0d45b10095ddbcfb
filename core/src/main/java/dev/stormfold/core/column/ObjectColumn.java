package dev.stormfold.core.column;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Java objects between two lambdas. They have no encoding: a job takes them apart before they leave a task. */
public final class ObjectColumn implements Column {
    private final @Nullable Object[] values;

    public ObjectColumn(@Nullable Object[] values) {
        this.values = values;
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    public boolean isNull(int row) {
        return values[row] == null;
    }

    public @Nullable Object get(int row) {
        return values[row];
    }

    @Override
    public ObjectColumn take(int[] rows, int count) {
        @Nullable Object[] taken = new Object[count];
        for (int i = 0; i < count; i++) {
            taken[i] = values[rows[i]];
        }
        return new ObjectColumn(taken);
    }

    @Override
    public void encode(int row, ByteWriter out) {
        throw new IllegalStateException("a Java object has no encoding");
    }

    static final class Builder implements Column.Builder {
        private final List<@Nullable Object> values;

        Builder(int capacity) {
            values = new ArrayList<>(capacity);
        }

        @Override
        public void addNull() {
            values.add(null);
        }

        @Override
        public void add(Column from, int row) {
            values.add(((ObjectColumn) from).get(row));
        }

        @Override
        public void decode(ByteReader in) {
            throw new IllegalStateException("a Java object has no encoding");
        }

        @Override
        public ObjectColumn build() {
            return new ObjectColumn(values.toArray());
        }
    }
}
