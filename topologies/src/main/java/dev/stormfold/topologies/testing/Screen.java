package dev.stormfold.topologies.testing;

import dev.stormfold.core.bytes.Blob;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.output.BinaryRows;
import dev.stormfold.core.output.Change;
import dev.stormfold.core.output.ChangeSink;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.RowSink;
import dev.stormfold.core.output.Schema;
import dev.stormfold.core.run.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Shows the result of a following job to a test. Like a database, it outlasts its sink, and takes each refresh once by
 * its number. It also holds the engine to what a {@link ChangeSink} is promised.
 */
final class Screen {
    private static final Comparator<Change> OUTPUT_ORDER = Comparator.comparing(Change::order, Arrays::compareUnsigned)
            .thenComparing(Change::id, Arrays::compareUnsigned);

    private final List<Field> columns;
    private final List<List<Change>> refreshes = new ArrayList<>();
    private final Map<Blob, Change> shown = new HashMap<>();
    private final Set<Blob> closed = new HashSet<>();

    Screen(List<Field> columns) {
        this.columns = columns;
    }

    /** Stands in a plan for one of the world's screens. */
    record Plug(int screen) implements Output.External {
        @Override
        public void check(Schema schema, boolean following) {}

        @Override
        public RowSink rows(Schema schema, Run run) {
            throw new IllegalStateException("a screen is for a job that follows");
        }

        @Override
        public ChangeSink changes(Schema schema, Run run) {
            Worker worker = (Worker) run.surroundings();
            return new Writer(worker.world().screens.get(screen), worker);
        }

        @Override
        public String describe() {
            return "the driver";
        }
    }

    private static final class Writer implements ChangeSink {
        private final Screen screen;
        private final Worker worker;
        private final Map<Long, List<Change>> taken = new TreeMap<>();

        Writer(Screen screen, Worker worker) {
            this.screen = screen;
            this.worker = worker;
        }

        @Override
        public void take(long refresh, List<Change> changes) {
            taken.put(refresh, List.copyOf(changes));
        }

        @Override
        public boolean publish(boolean stopping) {
            if (taken.isEmpty()) {
                return true;
            }
            if (worker.isTurnedAway()) {
                return false;
            }
            worker.reach(Faults.Moment.BEFORE_PUBLISHING);
            taken.forEach(screen::commit);
            taken.clear();
            worker.reach(Faults.Moment.AFTER_PUBLISHING);
            return true;
        }

        @Override
        public void wasPublished() {
            taken.forEach((refresh, changes) -> require(refresh <= screen.refreshes.size(), refresh, "was lost"));
            taken.forEach(screen::commit);
            taken.clear();
        }
    }

    private void commit(long refresh, List<Change> changes) {
        if (refresh <= refreshes.size()) {
            List<Change> first = refreshes.get((int) refresh - 1);
            require(contents(first).equals(contents(changes)), refresh, "came again with other changes");
            return;
        }
        require(refresh == refreshes.size() + 1, refresh, "came after " + refreshes.size());
        Set<Blob> ids = new HashSet<>();
        for (Change change : changes) {
            Blob id = new Blob(change.id());
            Change before = shown.get(id);
            boolean same = before != null && Arrays.equals(before.row(), change.row());
            require(ids.add(id), refresh, "has a row twice");
            require(!closed.contains(id), refresh, "changes a closed window");
            require(change.differs() || change.deleted() || same, refresh, "says that a new row is as it was");
            if (change.closed()) {
                closed.add(id);
            }
        }
        apply(changes, shown);
        refreshes.add(changes);
    }

    private static List<List<Object>> contents(List<Change> changes) {
        return changes.stream()
                .sorted(OUTPUT_ORDER)
                .map(change -> List.<Object>of(
                        new Blob(change.id()), new Blob(change.row()), change.deleted(), change.closed()))
                .toList();
    }

    private static void require(boolean promise, long refresh, String otherwise) {
        if (!promise) {
            throw new IllegalStateException("refresh " + refresh + " " + otherwise);
        }
    }

    private static void apply(List<Change> changes, Map<Blob, Change> table) {
        for (Change change : changes) {
            if (change.deleted()) {
                table.remove(new Blob(change.id()));
            } else {
                table.put(new Blob(change.id()), change);
            }
        }
    }

    List<List<@Nullable Object>> rows() {
        return decode(shown.values());
    }

    List<List<@Nullable Object>> closedRows() {
        return decode(shown.values().stream().filter(Change::closed).toList());
    }

    /** The whole result after each refresh that changed it. */
    List<List<List<@Nullable Object>>> history() {
        List<List<List<@Nullable Object>>> history = new ArrayList<>();
        Map<Blob, Change> table = new HashMap<>();
        List<List<@Nullable Object>> before = List.of();
        for (List<Change> changes : refreshes) {
            apply(changes, table);
            List<List<@Nullable Object>> rows = changes.isEmpty() ? before : decode(table.values());
            if (!rows.equals(before)) {
                history.add(rows);
            }
            before = rows;
        }
        return history;
    }

    private List<List<@Nullable Object>> decode(Collection<Change> changes) {
        BinaryRows binary = new BinaryRows(columns);
        changes.stream().sorted(OUTPUT_ORDER).forEach(change -> binary.gather(new ByteReader(change.row())));
        List<Column> values = binary.takeColumns();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int row = 0; row < changes.size(); row++) {
            List<@Nullable Object> cells = new ArrayList<>();
            for (int i = 0; i < columns.size(); i++) {
                cells.add(Values.get(columns.get(i).type(), values.get(i), row));
            }
            rows.add(cells);
        }
        return rows;
    }
}
