package dev.stormfold.bolts.interop;

import dev.stormfold.core.JobException;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.output.Change;
import dev.stormfold.core.output.ChangeSink;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.RowSink;
import dev.stormfold.core.output.Schema;
import dev.stormfold.core.run.Run;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls a listener in the JVM that planned the job. Storm copies components, so a sink finds the original by an id. */
public final class ListenerOutput implements Output.External {
    private static final Map<String, WeakReference<ListenerOutput>> ORIGINALS = new ConcurrentHashMap<>();

    /** Those of jobs that are about to run or running. Nothing else need hold a job once it has been wired. */
    private static final Set<ListenerOutput> IN_USE = ConcurrentHashMap.newKeySet();

    private final String id = UUID.randomUUID().toString();
    private final transient @Nullable Consumer<List<ChangedRow>> listener;

    public ListenerOutput(Consumer<List<ChangedRow>> listener) {
        this.listener = listener;
        ORIGINALS.values().removeIf(original -> original.get() == null);
        ORIGINALS.put(id, new WeakReference<>(this));
    }

    @Override
    public void check(Schema schema, boolean following) {
        IN_USE.add(this);
    }

    @Override
    public RowSink rows(Schema schema, Run run) {
        return new WholeResult(new Calls(find(run), schema.columns(), true));
    }

    @Override
    public ChangeSink changes(Schema schema, Run run) {
        return new Calls(find(run), schema.columns(), false);
    }

    @Override
    public String describe() {
        return "a listener";
    }

    private Consumer<List<ChangedRow>> find(Run run) {
        WeakReference<ListenerOutput> reference = ORIGINALS.get(id);
        ListenerOutput original = reference == null ? null : reference.get();
        if (original == null || original.listener == null) {
            throw JobException.failed("a listener can be called only in the JVM that planned its job\n"
                    + "On a cluster, write to Sinks.bolt(...), a topic or a database.");
        }
        run.onClose(() -> IN_USE.remove(original));
        return original.listener;
    }

    private static final class Calls implements ChangeSink {
        private final Consumer<List<ChangedRow>> listener;
        private final List<Field> columns;
        private final boolean evenIfEmpty;
        private final Deque<List<Change>> refreshes = new ArrayDeque<>();

        Calls(Consumer<List<ChangedRow>> listener, List<Field> columns, boolean evenIfEmpty) {
            this.listener = listener;
            this.columns = columns;
            this.evenIfEmpty = evenIfEmpty;
        }

        @Override
        public void take(long refresh, List<Change> changes) {
            if (evenIfEmpty || !changes.isEmpty()) {
                refreshes.add(changes.stream().sorted(ChangedRow.ORDER).toList());
            }
        }

        @Override
        public boolean publish(boolean stopping) {
            while (!refreshes.isEmpty()) {
                listener.accept(ChangedRow.of(refreshes.remove(), columns));
            }
            return true;
        }

        @Override
        public void wasPublished() {
            refreshes.clear();
        }
    }
}
