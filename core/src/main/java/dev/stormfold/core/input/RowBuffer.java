package dev.stormfold.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.Hints;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.bytes.Bytes;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Fault;
import dev.stormfold.core.expression.Field;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers the cells of a segment's records, and hands them on as batches of valid text in NFC. */
final class RowBuffer {
    private final List<Field> columns;
    private final Decoder.Receiver receiver;
    private final RecordWalker origins;
    private final CharsetDecoder utf8 = UTF_8.newDecoder();

    // The receiver is done with a batch when it returns, so all of these serve again.
    private final ByteWriter text = new ByteWriter();
    private final int[][] starts;
    private final int[][] ends;
    private final long[] lines;
    private final Map<Integer, Fault> faults = new HashMap<>();
    private int size;

    RowBuffer(byte[] body, Segment segment, List<Field> columns, Decoder.Receiver receiver) {
        this.columns = columns;
        this.receiver = receiver;
        origins = new RecordWalker(body, segment);
        // A row takes a byte for each of its cells, so a small file or a wide one needs room for few.
        int rows = (segment.to() - segment.from()) / Math.max(1, columns.size()) + 1;
        lines = new long[Math.min(Batch.ROWS, rows)];
        starts = new int[columns.size()][lines.length];
        ends = new int[columns.size()][lines.length];
        clear();
    }

    /** Sets a cell of the row in hand. One that is not set is null. */
    void set(int column, byte[] bytes, int from, int to) {
        starts[column][size] = text.size();
        text.write(bytes, from, to);
        ends[column][size] = text.size();
    }

    /** Sets a cell from characters that each stand for one byte. */
    void set(int column, char[] bytes, int from, int to) {
        int start = text.extend(to - from);
        byte[] into = text.array();
        for (int i = 0; i < to - from; i++) {
            into[start + i] = (byte) bytes[from + i];
        }
        starts[column][size] = start;
        ends[column][size] = text.size();
    }

    void setNull(int column) {
        starts[column][size] = TextColumn.NOWHERE;
        ends[column][size] = TextColumn.NOWHERE;
    }

    void endRow(long line) {
        lines[size++] = line;
        if (size == lines.length) {
            flush();
        }
    }

    void endBadRow(long line, Fault fault) {
        for (int column = 0; column < columns.size(); column++) {
            setNull(column);
        }
        faults.put(size, fault);
        endRow(line);
    }

    void flush() {
        if (size == 0) {
            return;
        }
        if (!Bytes.isAscii(text.array(), 0, text.size())) {
            for (int column = 0; column < columns.size(); column++) {
                for (int row = 0; row < size; row++) {
                    normalize(column, row);
                }
            }
        }
        Batch batch = new Batch(size);
        for (int column = 0; column < columns.size(); column++) {
            batch.put(columns.get(column), new TextColumn(text.array(), starts[column], ends[column], size));
        }
        faults.forEach(batch::reject);
        receiver.accept(batch, row -> origins.originOf(lines[row]));
        clear();
    }

    private void normalize(int column, int row) {
        int from = starts[column][row];
        int to = ends[column][row];
        if (Bytes.isAscii(text.array(), from, to)) {
            return;
        }
        try {
            String cell =
                    utf8.decode(ByteBuffer.wrap(text.array(), from, to - from)).toString();
            String normal = TextColumn.normalize(cell);
            if (!normal.equals(cell)) {
                starts[column][row] = text.size();
                text.write(normal.getBytes(UTF_8));
                ends[column][row] = text.size();
            }
        } catch (CharacterCodingException e) {
            String cause = Hints.quote(new String(text.array(), from, to - from, UTF_8))
                    + " is not UTF-8 text. Save the file as UTF-8.";
            faults.putIfAbsent(row, new Fault(columns.get(column).name(), cause));
            starts[column][row] = TextColumn.NOWHERE;
            ends[column][row] = TextColumn.NOWHERE;
        }
    }

    private void clear() {
        for (int column = 0; column < columns.size(); column++) {
            Arrays.fill(starts[column], TextColumn.NOWHERE);
            Arrays.fill(ends[column], TextColumn.NOWHERE);
        }
        text.clear();
        faults.clear();
        size = 0;
    }
}
