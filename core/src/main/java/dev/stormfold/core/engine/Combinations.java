package dev.stormfold.core.engine;

import dev.stormfold.core.JobException;
import dev.stormfold.core.plan.Feed;
import dev.stormfold.core.plan.Node;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.core.window.Window;

/** Refuses steps that have no one meaning together. */
final class Combinations {
    private Combinations() {}

    static void check(Node node, boolean follows) {
        Stage.Windowing first = node.stage().windowing();
        for (Feed feed : node.feeds()) {
            Stage stage = feed.stage();
            Stage.Windowing windowing = stage.windowing();
            if (windowing == null || first == null) {
                continue;
            }
            Window window = windowing.window();
            refuseIf(
                    stage.top() != null && !window.isShared(),
                    "top ranks the keys of one window, but each key has sessions or count windows of its own\n"
                            + "Rank them in a later stage.");
            refuseIf(
                    stage.latest() != null && window.counts(),
                    "windows that count go by the order of rows, and latest keeps none\nUse windows of time.");
            refuseIf(
                    stage.latest() != null && window.sessions() && follows,
                    "a following job cannot correct sessions\nRun it bounded, or leave out latest.");
            refuseIf(
                    stage.latest() != null && windowing.time() == null,
                    "a correction arrives later than the row that it replaces, so latest cannot go with arrival time\n"
                            + "Give the window a time column.");
            refuseIf(
                    windowing.carried() != first.carried(),
                    "the results of windows cannot be united with rows that have yet to be put in windows\n"
                            + "Put both in the same windows first.");
            refuseIf(
                    feed.node() != null && !windowing.carried() && (follows || windowing.time() == null),
                    "only a stage that reads an input can start windows here\nPut the window in the first stage.");
        }
    }

    private static void refuseIf(boolean wrong, String message) {
        if (wrong) {
            throw JobException.invalid(message);
        }
    }
}
