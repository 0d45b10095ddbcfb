package dev.stormfold.benchmarks.streams;

import dev.stormfold.benchmarks.BenchmarkFailure;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Totals events in a plain map, and compares the last row published for each window and store with that. */
public final class Oracle {
    /** The store of events that only close earlier windows. Some engines publish its open window, and some do not. */
    static final String CLOSING = "closing";

    private record Group(long windowStart, String store) {}

    private static final class Totals {
        long count;
        long cents;
        long publishedCount;
        long publishedCents;

        int disagreement() {
            return count == publishedCount && cents == publishedCents ? 0 : 1;
        }
    }

    private final Map<Group, Totals> groups = new HashMap<>();
    private final long window;
    private int disagreements;

    /** @param window the size of the job's tumbling windows, or zero if it has none */
    public Oracle(Duration window) {
        this.window = window.toMillis();
    }

    /** Call this before the event is sent, so that no result can be ahead of it. */
    synchronized void expect(Event event) {
        long start = window == 0 ? 0 : event.millis() / window * window;
        Totals totals = groups.computeIfAbsent(new Group(start, event.store()), group -> new Totals());
        disagreements -= totals.disagreement();
        totals.count++;
        totals.cents += event.cents();
        disagreements += totals.disagreement();
    }

    /** Returns how many more events the row includes than the last one of its window and store. */
    public synchronized long accept(Row row) {
        if (row.store().equals(CLOSING)) {
            return 0;
        }
        Totals totals = groups.get(new Group(row.windowStart(), row.store()));
        if (totals == null || row.count() > totals.count) {
            throw new BenchmarkFailure(
                    row + " counts more events than the " + (totals == null ? 0 : totals.count) + " sent");
        }
        long gained = row.count() - totals.publishedCount;
        disagreements -= totals.disagreement();
        totals.publishedCount = row.count();
        totals.publishedCents = row.cents();
        disagreements += totals.disagreement();
        return gained;
    }

    /** Starts again for another run over the same events. */
    synchronized void forgetResults() {
        for (Totals totals : groups.values()) {
            totals.publishedCount = 0;
            totals.publishedCents = 0;
        }
        disagreements = groups.size();
    }

    /** Returns how many groups have no row yet, or a wrong one. */
    synchronized int disagreements() {
        return disagreements;
    }

    synchronized void requireAgreement() {
        if (disagreements == 0) {
            return;
        }
        groups.forEach((group, totals) -> {
            if (totals.disagreement() > 0) {
                throw new BenchmarkFailure(disagreements + " of " + groups.size()
                        + " results are missing or wrong, such as\n"
                        + "  expected  " + new Row(group.windowStart(), group.store(), totals.count, totals.cents)
                        + "\n"
                        + "  published "
                        + new Row(group.windowStart(), group.store(), totals.publishedCount, totals.publishedCents));
            }
        });
    }
}
