package dev.stormfold.core.output;

import java.util.ArrayList;
import java.util.List;

/**
 * A sink that writes to a stream. One state may go to a pipe in one run and to a terminal in the next, so each keeps the
 * open rows, and saves them in the same form.
 */
abstract sealed class StreamSink implements ChangeSink permits PipeSink, LiveTableSink {
    private record Refresh(long number, List<Change> changes) {}

    final ResultTable table = new ResultTable();
    private final Audience audience;
    private final List<Refresh> waiting = new ArrayList<>();

    StreamSink(Audience audience) {
        this.audience = audience;
    }

    /**
     * Writes what is new.
     *
     * @param refreshes the changes of each refresh that the stream has not had
     * @param first whether the run has written nothing to the stream yet
     */
    abstract void show(List<List<Change>> refreshes, boolean first, boolean stopping);

    @Override
    public final void take(long refresh, List<Change> changes) {
        if (!changes.isEmpty()) {
            table.takeOpen(changes);
            waiting.add(new Refresh(refresh, List.copyOf(changes)));
        }
    }

    @Override
    public final boolean publish(boolean stopping) {
        synchronized (audience) {
            List<List<Change>> unseen = waiting.stream()
                    .filter(refresh -> !audience.hasSeen(refresh.number()))
                    .map(Refresh::changes)
                    .toList();
            show(unseen, audience.isNew(), stopping);
            audience.saw(waiting.isEmpty() ? 0 : waiting.get(waiting.size() - 1).number());
        }
        waiting.clear();
        return true;
    }

    @Override
    public final void wasPublished() {
        waiting.clear();
    }

    @Override
    public final List<byte[]> save() {
        List<byte[]> records = new ArrayList<>();
        table.save(records);
        return records;
    }

    @Override
    public final void restore(List<byte[]> saved) {
        table.restore(saved.iterator());
    }
}
