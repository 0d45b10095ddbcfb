package dev.stormfold.core.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.JobException;
import dev.stormfold.core.run.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** The bottom lines of a run's terminal, which are drawn again and again while other text scrolls away above them. */
public final class Screen {
    private static final Map<Run, Screen> BY_RUN = new WeakHashMap<>();

    // A line that wrapped would spoil the count of lines to go back, and terminals disagree on some characters' widths.
    private static final String NO_WRAP = "\033[?7l";
    private static final String WRAP = "\033[?7h";
    private static final String ERASE_BELOW = "\033[J";

    private final OutputStream out;
    private List<String> drawn = List.of();

    private Screen(OutputStream out) {
        this.out = out;
    }

    static synchronized Screen of(Run run) {
        return BY_RUN.computeIfAbsent(run, any -> new Screen(run.stdout()));
    }

    /** Has whole lines printed, as on stderr, above the run's live table if it has one. */
    public static void printAbove(Run run, Runnable print) {
        Screen screen = of(run);
        synchronized (screen) {
            List<String> lines = screen.drawn;
            screen.draw(List.of(), List.of());
            print.run();
            screen.draw(List.of(), lines);
        }
    }

    /** Java cannot ask a terminal for its size, so the launcher says. Some terminals answer 0. */
    static int size(String dimension, int usual) {
        int size = Integer.getInteger("stormfold.terminal." + dimension, 0);
        return size > 0 ? size : usual;
    }

    /** Erases the lines that were live, and prints lines that stay and then the new live ones. */
    synchronized void draw(List<String> lasting, List<String> live) {
        if (lasting.isEmpty() && live.equals(drawn)) {
            return;
        }
        StringBuilder text = new StringBuilder();
        if (!drawn.isEmpty()) {
            text.append("\r\033[").append(drawn.size()).append('A').append(ERASE_BELOW);
        }
        lasting.forEach(line -> text.append(line).append('\n'));
        if (!live.isEmpty()) {
            text.append(NO_WRAP);
            live.forEach(line -> text.append(line).append('\n'));
            text.append(WRAP);
        }
        drawn = live;
        try {
            out.write(text.toString().getBytes(UTF_8));
            StreamDraft.flush(out);
        } catch (IOException e) {
            throw JobException.cannot("write to stdout", e);
        }
    }

    /** Leaves the live lines where they are, for good. Drawing them once more erases the echo of Ctrl-C. */
    synchronized void leave() {
        draw(drawn, List.of());
    }
}
