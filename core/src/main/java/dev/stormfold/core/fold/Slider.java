package dev.stormfold.core.fold;

import dev.stormfold.core.plan.Stage;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Folds the panes of one key into its windows, which are asked for in order.
 *
 * <p>Where many windows overlap, merging each from its panes would cost the overlap. So it keeps the merge of every
 * tail of some window's panes, and one merge of the panes since. Each later window is one of those tails and that.
 */
final class Slider {
    private static final int FEW_PANES = 8;

    private final Stage stage;
    private final Tallies cells;
    private final Tallies windows;
    private final Transfer direct;
    private final NavigableMap<Long, byte[]> tails = new TreeMap<>();
    private NavigableMap<Long, Series.Pane> panes = new TreeMap<>();
    private Tallies since;
    private long split;
    private long reached;

    Slider(Stage stage, Tallies cells, Tallies windows) {
        this.stage = stage;
        this.cells = cells;
        this.windows = windows;
        direct = new Transfer(cells, windows);
        since = new Tallies(stage);
    }

    void start(Series series) {
        panes = series.panes;
        split = Long.MIN_VALUE;
    }

    /** Merges the panes from one number up to another into a window's slot. */
    void fold(long from, long to, int window) {
        if (to - from <= FEW_PANES || panes.size() <= FEW_PANES) {
            panes.subMap(from, to).values().forEach(pane -> add(pane, window));
            return;
        }
        if (from >= split) {
            splitAt(from, to);
        }
        for (Series.Pane pane : panes.subMap(reached, to).values()) {
            since.merge(0, cells.state(pane.slot));
        }
        reached = to;
        Map.Entry<Long, byte[]> tail = tails.ceilingEntry(from);
        if (tail != null) {
            windows.merge(window, tail.getValue());
        }
        windows.merge(window, since.state(0));
    }

    private void splitAt(long from, long to) {
        tails.clear();
        Tallies tail = oneSlot();
        for (Series.Pane pane :
                panes.subMap(from, true, to, false).descendingMap().values()) {
            tail.merge(0, cells.state(pane.slot));
            tails.put(pane.number, tail.state(0));
        }
        since = oneSlot();
        split = to;
        reached = to;
    }

    private Tallies oneSlot() {
        Tallies tallies = new Tallies(stage);
        tallies.add();
        return tallies;
    }

    void add(Series.Pane pane, int window) {
        direct.add(pane.slot, window);
    }

    void finish() {
        direct.flush();
    }
}
