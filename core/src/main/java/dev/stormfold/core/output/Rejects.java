package dev.stormfold.core.output;

import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.Fault;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.Origin;
import dev.stormfold.core.run.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterOutputStream;
import org.jspecify.annotations.Nullable;

/** The file of bad rows. They arrive a chunk at a time and in any order, and are written in the order of the input. */
public final class Rejects {
    private static final List<Field> COLUMNS = List.of(
            new Field("file", Type.TEXT, Place.NOWHERE),
            new Field("line", Type.NUMBER, Place.NOWHERE),
            new Field("column", Type.TEXT, Place.NOWHERE),
            new Field("cause", Type.TEXT, Place.NOWHERE),
            new Field("record", Type.TEXT, Place.NOWHERE));

    /**
     * Bad rows of one chunk, as the file will have them, but deflated: with its file and cause, a row may be fifty times
     * the size that the lane's budget counted. A stage's blocks are sorted by their order, and ties stay as they came.
     */
    public record Block(int stage, byte[] order, byte[] rows) {
        public static Block of(int stage, byte[] order, ByteWriter rows) {
            ByteArrayOutputStream deflated = new ByteArrayOutputStream();
            try (OutputStream out = new DeflaterOutputStream(deflated)) {
                out.write(rows.array(), 0, rows.size());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new Block(stage, order, deflated.toByteArray());
        }
    }

    private record Spooled(int stage, byte[] order, long from, long to) {}

    private final RowSink file;
    private final Spool spool = new Spool();
    private final List<Spooled> blocks = new ArrayList<>();

    public Rejects(Output.File output, Run run) {
        file = RowSink.open(output, COLUMNS, run);
        run.onClose(spool::close);
    }

    /** Writes a bad row for a {@link Block}. */
    public static void format(Output.File output, Origin origin, Fault fault, ByteWriter out) {
        @Nullable
        Object[] values = {
            origin.file(),
            origin.line() >= 0 ? BigDecimal.valueOf(origin.line()) : null,
            fault.column().isEmpty() ? null : fault.column(),
            fault.cause(),
            origin.text()
        };
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < values.length; i++) {
            columns.add(Values.column(COLUMNS.get(i).type(), new @Nullable Object[] {values[i]}));
        }
        RowFormat.of(output, COLUMNS).writeRow(columns, 0, out);
    }

    public void add(Block block) {
        long from = spool.size();
        spool.write(block.rows(), 0, block.rows().length);
        blocks.add(new Spooled(block.stage(), block.order(), from, spool.size()));
    }

    /** As {@link RowSink#complete}. */
    public void complete() {
        blocks.sort(Comparator.comparingInt(Spooled::stage).thenComparing(Spooled::order, Arrays::compareUnsigned));
        for (Spooled block : blocks) {
            ByteArrayOutputStream rows = new ByteArrayOutputStream();
            try (OutputStream inflating = new InflaterOutputStream(rows)) {
                spool.copy(block.from(), block.to(), inflating);
            } catch (IOException e) {
                throw JobException.cannot("read a temporary file", e);
            }
            file.write(rows.toByteArray(), 0, rows.size());
        }
        file.complete();
    }

    public void publish() {
        file.publish();
    }
}
