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
import org.jspecify.annotations.Nullable;

/**
 * Gathers the cells of a segment's records, and hands them on as batches of valid text in NFC.
 *
 * <p>Most cells stand in the chunk just as they are, and are only pointed at. The others are written to a buffer, whose
 * positions count on from the end of the chunk. A column has one array, so a batch with any of those is all copied.
 */
final class RowBuffer implements Origins {
    private final byte[] body;
    private final Segment segment;
    private final List<Field> columns;
    private final Decoder.Receiver receiver;
    private final CharsetDecoder utf8 = UTF_8.newDecoder();

    // The receiver is done with a batch when it returns, so all of these serve again.
    private final ByteWriter text = new ByteWriter();
    private final int[][] starts;
    private final int[][] ends;
    private final long[] lines;
    private final Map<Integer, Fault> faults = new HashMap<>();
    private @Nullable RecordWalker origins;
    private int size;
    private boolean written;

    // The stretch of the chunk that the batch points into.
    private int spanStart;
    private int spanEnd;

    RowBuffer(byte[] body, Segment segment, List<Field> columns, Decoder.Receiver receiver) {
        this.body = body;
        this.segment = segment;
        this.columns = columns;
        this.receiver = receiver;
        // A row takes a byte for each of its cells, so a small file or a wide one needs room for few.
        int rows = (segment.to() - segment.from()) / Math.max(1, columns.size()) + 1;
        lines = new long[Math.min(Batch.ROWS, rows)];
        starts = new int[columns.size()][lines.length];
        ends = new int[columns.size()][lines.length];
        spanEnd = segment.from();
        clear();
    }

    /** Sets a cell of the row in hand to a range of the chunk. Ranges must ascend. A cell that is not set is null. */
    void point(int column, int from, int to) {
        starts[column][size] = from;
        ends[column][size] = to;
        spanEnd = to;
    }

    void set(int column, byte[] bytes, int from, int to) {
        write(column, size, bytes, from, to);
    }

    /** Sets a cell from characters that each stand for one byte. */
    void set(int column, char[] bytes, int from, int to) {
        int start = text.extend(to - from);
        byte[] into = text.array();
        for (int i = 0; i < to - from; i++) {
            into[start + i] = (byte) bytes[from + i];
        }
        starts[column][size] = body.length + start;
        ends[column][size] = body.length + text.size();
        written = true;
    }

    private void write(int column, int row, byte[] bytes, int from, int to) {
        starts[column][row] = body.length + text.size();
        text.write(bytes, from, to);
        ends[column][row] = body.length + text.size();
        written = true;
    }

    void setNull(int column) {
        starts[column][size] = TextColumn.NOWHERE;
        ends[column][size] = TextColumn.NOWHERE;
    }

    void endRow(long line) {
        lines[size++] = line;
    }

    /** Whether it must be flushed before the next row. */
    boolean isFull() {
        return size == lines.length;
    }

    void flushIfFull() {
        if (isFull()) {
            flush();
        }
    }

    /** Forgets the cells of the row in hand. */
    void dropRow() {
        for (int column = 0; column < columns.size(); column++) {
            setNull(column);
        }
    }

    void endBadRow(long line, Fault fault) {
        dropRow();
        faults.put(size, fault);
        endRow(line);
    }

    void flush() {
        if (size == 0) {
            return;
        }
        if (!Bytes.isAscii(body, spanStart, spanEnd) || !Bytes.isAscii(text.array(), 0, text.size())) {
            for (int column = 0; column < columns.size(); column++) {
                for (int row = 0; row < size; row++) {
                    normalize(column, row);
                }
            }
        }
        byte[] bytes = written ? gather() : body;
        Batch batch = new Batch(size);
        for (int column = 0; column < columns.size(); column++) {
            batch.put(columns.get(column), new TextColumn(bytes, starts[column], ends[column], size));
        }
        faults.forEach(batch::reject);
        receiver.accept(batch, this);
        clear();
    }

    @Override
    public Origin of(int row) {
        origins = origins == null ? new RecordWalker(body, segment) : origins;
        return origins.originOf(lines[row]);
    }

    @Override
    public String name() {
        return segment.file();
    }

    @Override
    public long track() {
        return segment.track();
    }

    @Override
    public long position(int row) {
        return lines[row];
    }

    /** Moves every cell to the buffer, and returns its array. */
    private byte[] gather() {
        for (int column = 0; column < columns.size(); column++) {
            for (int row = 0; row < size; row++) {
                if (starts[column][row] != TextColumn.NOWHERE) {
                    if (starts[column][row] < body.length) {
                        write(column, row, body, starts[column][row], ends[column][row]);
                    }
                    starts[column][row] -= body.length;
                    ends[column][row] -= body.length;
                }
            }
        }
        return text.array();
    }

    private void normalize(int column, int row) {
        boolean inChunk = starts[column][row] < body.length;
        byte[] bytes = inChunk ? body : text.array();
        int from = inChunk ? starts[column][row] : starts[column][row] - body.length;
        int length = ends[column][row] - starts[column][row];
        if (Bytes.isAscii(bytes, from, from + length)) {
            return;
        }
        try {
            String cell = utf8.decode(ByteBuffer.wrap(bytes, from, length)).toString();
            String normal = TextColumn.normalize(cell);
            if (!normal.equals(cell)) {
                byte[] changed = normal.getBytes(UTF_8);
                write(column, row, changed, 0, changed.length);
            }
        } catch (CharacterCodingException e) {
            String cause =
                    Hints.quote(new String(bytes, from, length, UTF_8)) + " is not UTF-8 text. Save the file as UTF-8.";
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
        written = false;
        spanStart = spanEnd;
    }
}
