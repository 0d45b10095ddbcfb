package dev.stormfold.core.output;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.output.ResultPage.Cursor;
import dev.stormfold.core.run.Run;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps {@link Run#rows} equal to the whole result of a following job, closed windows included. */
final class CallerChangeSink implements ChangeSink {
    private final Schema schema;
    private final Run run;
    private final Audience audience;
    private final ResultTable table = new ResultTable();
    private Map<ResultPage, List<List<@Nullable Object>>> shown = new HashMap<>();
    private long lastChange;

    CallerChangeSink(Schema schema, Run run) {
        this.schema = schema;
        this.run = run;
        audience = Audience.of(run, "caller");
    }

    @Override
    public void take(long refresh, List<Change> changes) {
        for (Change change : changes) {
            if (change.deleted()) {
                table.remove(change.id());
            } else {
                table.put(change.id(), change.order(), change.row());
            }
            lastChange = refresh;
        }
    }

    @Override
    public boolean publish(boolean stopping) {
        synchronized (audience) {
            if (!audience.hasSeen(lastChange)) {
                List<List<@Nullable Object>> rows = values();
                synchronized (run.rows()) {
                    run.rows().clear();
                    run.rows().addAll(rows);
                }
                audience.saw(lastChange);
            }
        }
        return true;
    }

    /** Pages that have not changed keep their objects. */
    private List<List<@Nullable Object>> values() {
        Map<ResultPage, List<List<@Nullable Object>>> earlier = shown;
        shown = new HashMap<>();
        List<List<@Nullable Object>> all = new ArrayList<>();
        for (ResultPage page : table.inOrder()) {
            List<List<@Nullable Object>> rows = earlier.computeIfAbsent(page, this::decode);
            shown.put(page, rows);
            all.addAll(rows);
        }
        return all;
    }

    private List<List<@Nullable Object>> decode(ResultPage page) {
        BinaryRows decoder = new BinaryRows(schema.columns());
        for (Cursor row = page.cursor(); row.next(); ) {
            row.gather(decoder);
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        CallerSink.addValues(schema.columns(), decoder, rows);
        return rows;
    }

    @Override
    public void wasPublished() {}

    @Override
    public List<byte[]> save() {
        List<byte[]> records = new ArrayList<>();
        table.save(records);
        ByteWriter position = new ByteWriter();
        position.writeCount(lastChange);
        records.add(position.toArray());
        return records;
    }

    @Override
    public void restore(List<byte[]> saved) {
        Iterator<byte[]> records = saved.iterator();
        table.restore(records);
        lastChange = records.hasNext() ? new ByteReader(records.next()).readCount() : 0;
    }
}
