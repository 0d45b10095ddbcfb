package dev.stormfold.core.fold;

import dev.stormfold.core.bytes.Blob;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.window.Grid;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The panes of one key. */
final class Series {
    final Blob key;

    /** Those that are in all their windows that are still open. */
    final NavigableMap<Long, Pane> panes = new TreeMap<>();

    /** Those whose values came too late for some of their windows, by pane and first window. */
    final NavigableMap<Straggle, Pane> stragglers = new TreeMap<>();

    /** The panes that have changed, or gone, since the last revision. */
    final List<Pane> changed = new ArrayList<>();

    /** The first window that it has a pane in, under which it waits to be closed. */
    long due = Grid.ALL_CLOSED;

    /** For windows that count, its values so far. */
    long counted;

    /** The first window that was open when it was last revised. Windows that count close key by key. */
    long open;

    /** Where a straggler is. */
    record Straggle(long pane, long firstWindow) implements Comparable<Straggle> {
        @Override
        public int compareTo(Straggle other) {
            return pane != other.pane ? Long.compare(pane, other.pane) : Long.compare(firstWindow, other.firstWindow);
        }
    }

    /** The values of a key in one pane. They count in its windows from {@code firstWindow} on. */
    static final class Pane extends Cells.Cell {
        final Series series;
        final long number;
        final long firstWindow;
        boolean changed;

        Pane(Series series, long number, long firstWindow) {
            this.series = series;
            this.number = number;
            this.firstWindow = firstWindow;
        }

        @Override
        void write(ByteWriter out) {
            out.writeSized(series.key.bytes());
            out.writeSigned(number);
            out.writeSigned(firstWindow);
        }
    }

    Series(Blob key) {
        this.key = key;
    }

    /** The stragglers from one pane up to another. */
    Collection<Pane> stragglers(long from, long to) {
        return stragglers.isEmpty()
                ? List.of()
                : stragglers
                        .subMap(new Straggle(from, Long.MIN_VALUE), new Straggle(to, Long.MIN_VALUE))
                        .values();
    }
}
