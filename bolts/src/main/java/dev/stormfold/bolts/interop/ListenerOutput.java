package dev.stormfold.bolts.interop;

import dev.stormfold.core.JobException;
import dev.stormfold.core.output.Change;
import dev.stormfold.core.output.ChangeSink;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.RowSink;
import dev.stormfold.core.output.Schema;
import dev.stormfold.core.run.Run;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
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

    /** The last refresh that the listener has had. A task that restarts, or a stale copy, may bring earlier ones again. */
    private String heardWriter = "";

    private long heardRefresh;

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
        return new WholeResult(new Calls(find(run), schema, true));
    }

    @Override
    public ChangeSink changes(Schema schema, Run run) {
        return new Calls(find(run), schema, false);
    }

    @Override
    public String describe() {
        return "a listener";
    }

    private ListenerOutput find(Run run) {
        WeakReference<ListenerOutput> reference = ORIGINALS.get(id);
        ListenerOutput original = reference == null ? null : reference.get();
        if (original == null) {
            throw JobException.failed("a listener can be called only in the JVM that planned its job\n"
                    + "On a cluster, write to Sinks.bolt(...), a topic or a database.");
        }
        run.onClose(() -> IN_USE.remove(original));
        return original;
    }

    private synchronized void tell(Schema schema, long refresh, List<Change> changes, boolean bounded) {
        if (bounded || refresh > heardRefresh || !schema.writer().equals(heardWriter)) {
            Objects.requireNonNull(listener).accept(ChangedRow.of(changes, schema.columns()));
            heardWriter = schema.writer();
            heardRefresh = refresh;
        }
    }

    private static final class Calls implements ChangeSink {
        private final ListenerOutput original;
        private final Schema schema;
        private final boolean bounded;
        private final Map<Long, List<Change>> refreshes = new TreeMap<>();

        Calls(ListenerOutput original, Schema schema, boolean bounded) {
            this.original = original;
            this.schema = schema;
            this.bounded = bounded;
        }

        @Override
        public void take(long refresh, List<Change> changes) {
            if (bounded || !changes.isEmpty()) {
                refreshes.put(refresh, changes.stream().sorted(Change.ORDER).toList());
            }
        }

        @Override
        public boolean publish(boolean stopping) {
            refreshes.forEach((refresh, changes) -> original.tell(schema, refresh, changes, bounded));
            refreshes.clear();
            return true;
        }

        @Override
        public void wasPublished() {
            refreshes.clear();
        }
    }
}
