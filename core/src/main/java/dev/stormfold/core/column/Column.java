package dev.stormfold.core.column;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;

/** One value for each row of a batch. Only the code that makes a column may change it, since columns are shared. */
public sealed interface Column permits TextColumn, NumberColumn, ListColumn, ObjectColumn {
    /** The encoding of null. It starts no other encoding, and sorts last. */
    int NULL = 0xFF;

    int size();

    boolean isNull(int row);

    /** A column of the first {@code count} of these rows. A row may be named many times. */
    Column take(int[] rows, int count);

    /**
     * Writes a value in its canonical form. Equal values have equal bytes, the bytes sort (unsigned) as the values do,
     * and no encoding is the start of another, so encodings can be strung together into a key.
     */
    void encode(int row, ByteWriter out);

    /** Starts a column. The capacity is a hint. */
    static Builder builder(Type type, int capacity) {
        return switch (type.kind()) {
            case UNTYPED, TEXT -> new TextColumn.Builder(capacity);
            case NUMBER, BOOLEAN, DATE, TIMESTAMP -> new NumberColumn.Builder(capacity);
            case LIST -> new ListColumn.Builder(type.element(), capacity);
            case OBJECT -> new ObjectColumn.Builder(capacity);
        };
    }

    /** Makes a column a row at a time. It may not be used after {@link #build}. */
    interface Builder {
        void addNull();

        /** Copies a value from a column of the same class. */
        void add(Column from, int row);

        /** Adds the value that {@link Column#encode} wrote. */
        void decode(ByteReader in);

        Column build();
    }
}
