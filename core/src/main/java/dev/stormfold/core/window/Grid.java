package dev.stormfold.core.window;

import java.math.BigInteger;

/**
 * Where the edges of windows fall. Time is cut into numbered <em>panes</em>, as long as both size and slide allow, so
 * that every numbered window is a run of panes and a value is folded into only one.
 *
 * <p>For sessions, a pane is an instant, and its one window is the gap after it. For windows that count, time is the
 * number of a key's values so far. For carried windows, a pane is a window of the stage before.
 */
public final class Grid {
    /** Before any time is known, every window is open. */
    public static final long ALL_OPEN = Long.MIN_VALUE;

    public static final long ALL_CLOSED = Long.MAX_VALUE;

    private final Ruler ruler;
    private final boolean sessions;
    private final boolean carried;
    private final long size;
    private final long slide;
    private final long lateness;

    public Grid(Window window, boolean carried) {
        long pane = window.sessions()
                ? 1
                : BigInteger.valueOf(window.size().amount())
                        .gcd(BigInteger.valueOf(window.slide().amount()))
                        .longValue();
        this.ruler = new Ruler(new Span(pane, window.size().unit()), window.zone());
        this.sessions = window.sessions();
        this.carried = carried;
        size = window.size().amount() / pane;
        slide = sessions ? 1 : window.slide().amount() / pane;
        lateness = window.counts() ? 0 : Span.of(window.lateness()).amount();
    }

    public long pane(long time) {
        return carried ? Math.floorDiv(ruler.paneOf(time), slide) : ruler.paneOf(time);
    }

    /** The first window that holds a pane. */
    public long first(long pane) {
        return sessions || carried ? pane : firstEndingAfter(pane);
    }

    /** The last window that holds a pane. */
    public long last(long pane) {
        return carried ? pane : Math.floorDiv(pane, slide);
    }

    /** The first pane of a window. */
    public long from(long window) {
        return carried ? window : window * slide;
    }

    /** The first pane after a window. */
    public long to(long window) {
        return carried ? window + 1 : window * slide + size;
    }

    public long start(long window) {
        return ruler.startOf(window * slide);
    }

    public long end(long window) {
        return ruler.startOf(window * slide + size);
    }

    /** The first window that still takes values once this time has been seen. */
    public long firstOpen(long time) {
        return firstEndingAfter(ruler.paneOf(time - lateness));
    }

    /** How many of a pane's windows are before the first open one. */
    public int missed(long pane, long open) {
        return open <= first(pane) ? 0 : (int) (Math.min(open, last(pane) + 1) - first(pane));
    }

    private long firstEndingAfter(long pane) {
        return Math.floorDiv(pane - size, slide) + 1;
    }
}
