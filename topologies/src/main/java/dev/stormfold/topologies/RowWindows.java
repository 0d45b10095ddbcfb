package dev.stormfold.topologies;

import dev.stormfold.core.window.Window;

/** Windows that count the values of each key. {@link Windows#rows} makes them. */
public final class RowWindows {
    private final Window window;

    RowWindows(Window window) {
        this.window = window;
    }

    /** Has a following job publish each window once, when it is full. */
    public RowWindows finalOnly() {
        return new RowWindows(Windows.finalOnly(window));
    }

    Window window() {
        return window;
    }
}
