package dev.stormfold.core.column;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.util.Arrays;
import java.util.BitSet;

/** Lists, whose elements lie end to end in one column. Row r has those from offsets[r] up to offsets[r + 1]. */
public final class ListColumn implements Column {
    private static final int END = 0;
    private static final int MORE = 1;

    private final Column elements;
    private final int[] offsets;
    private final BitSet nulls;
    private final int size;

    /** The first offset is 0, the last is the size of {@code elements}, and a null list has no elements. */
    public ListColumn(Column elements, int[] offsets, BitSet nulls, int size) {
        this.elements = elements;
        this.offsets = offsets;
        this.nulls = nulls;
        this.size = size;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean isNull(int row) {
        return nulls.get(row);
    }

    public Column elements() {
        return elements;
    }

    public int start(int row) {
        return offsets[row];
    }

    public int end(int row) {
        return offsets[row + 1];
    }

    @Override
    public ListColumn take(int[] rows, int count) {
        int[] takenOffsets = new int[count + 1];
        BitSet takenNulls = new BitSet();
        for (int i = 0; i < count; i++) {
            takenOffsets[i + 1] = Math.addExact(takenOffsets[i], end(rows[i]) - start(rows[i]));
            takenNulls.set(i, isNull(rows[i]));
        }
        int[] taken = new int[takenOffsets[count]];
        for (int i = 0; i < count; i++) {
            for (int at = takenOffsets[i]; at < takenOffsets[i + 1]; at++) {
                taken[at] = start(rows[i]) + at - takenOffsets[i];
            }
        }
        return new ListColumn(elements.take(taken, taken.length), takenOffsets, takenNulls, count);
    }

    @Override
    public void encode(int row, ByteWriter out) {
        if (isNull(row)) {
            out.writeByte(NULL);
            return;
        }
        for (int at = start(row); at < end(row); at++) {
            out.writeByte(MORE);
            elements.encode(at, out);
        }
        out.writeByte(END);
    }

    /** Adds whole lists, or takes elements through {@link #nextElement} until {@link #endList}. */
    public static final class Builder implements Column.Builder {
        private final Column.Builder elements;
        private final BitSet nulls = new BitSet();
        private int[] offsets;
        private int size;
        private int elementCount;

        public Builder(Type element, int capacity) {
            elements = Column.builder(element, capacity);
            offsets = new int[capacity + 1];
        }

        /** Where to add exactly one more element of the list in hand. */
        public Column.Builder nextElement() {
            elementCount++;
            return elements;
        }

        public void endList() {
            if (++size == offsets.length) {
                offsets = Arrays.copyOf(offsets, 2 * size);
            }
            offsets[size] = elementCount;
        }

        @Override
        public void addNull() {
            nulls.set(size);
            endList();
        }

        @Override
        public void add(Column from, int row) {
            ListColumn lists = (ListColumn) from;
            for (int at = lists.start(row); at < lists.end(row); at++) {
                nextElement().add(lists.elements, at);
            }
            nulls.set(size, lists.isNull(row));
            endList();
        }

        @Override
        public void decode(ByteReader in) {
            int next = in.readByte();
            nulls.set(size, next == NULL);
            for (; next == MORE; next = in.readByte()) {
                nextElement().decode(in);
            }
            endList();
        }

        @Override
        public ListColumn build() {
            return new ListColumn(elements.build(), offsets, nulls, size);
        }
    }
}
