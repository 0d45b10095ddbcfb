package dev.stormfold.cli;

import dev.stormfold.core.Hints;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.run.Run;
import dev.stormfold.spouts.FollowedFiles;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * A bar on stderr, if that is a terminal and the job lasts long enough to need one. A job that follows has no end to
 * show, and gets a line of status. Neither leaves a trace.
 */
final class Progress implements AutoCloseable {
    private static final int DELAY_MILLIS = 700;
    private static final int REFRESH_MILLIS = 200;
    private static final int WIDTH = 78;
    private static final int LONGEST_NAME = 20;
    private static final String ERASE = "\r\033[K";

    private final Plan plan;
    private final Terminal terminal;
    private final Timer timer = new Timer("stormfold-progress", true);
    private final Line line = new Line();
    private final long start = System.nanoTime();
    private @Nullable ProgressBar bar;
    private boolean closed;

    Progress(Plan plan, Terminal terminal) {
        this.plan = plan;
        this.terminal = terminal;
    }

    void watch(Run run) {
        // A live table has the terminal to itself.
        if (terminal.showsProgress() && !(plan.follows() && sharesTerminal())) {
            TimerTask update = new TimerTask() {
                @Override
                public void run() {
                    show(run);
                }
            };
            // After Ctrl-C the JVM may halt before the main thread gets to erase the bar.
            Runtime.getRuntime().addShutdownHook(new Thread(this::close, "stormfold-progress-exit"));
            timer.schedule(update, DELAY_MILLIS, REFRESH_MILLIS);
        }
    }

    /** Prints a line that stays, above the one that changes. */
    void notice(String text) {
        line.printAbove(text);
    }

    private boolean sharesTerminal() {
        return terminal.showsResults() && plan.output() instanceof Output.Stdout;
    }

    /** Results may go to the same terminal, through a pipe too, so the bar must be gone before the first of them. */
    OutputStream clearingBefore(OutputStream results) {
        if (terminal.savesResults()) {
            return results;
        }
        return new FilterOutputStream(results) {
            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                Progress.this.close();
                out.write(bytes, from, length);
            }
        };
    }

    private synchronized void show(Run run) {
        if (closed) {
            return;
        }
        String whole = Hints.printable(plan.name());
        String name = whole.substring(0, Math.min(whole.length(), LONGEST_NAME));
        if (plan.follows()) {
            line.accept(name + ": " + status(run) + "\033[K");
            return;
        }
        if (bar == null) {
            ProgressBarBuilder builder = new ProgressBarBuilder()
                    .setTaskName(name)
                    .setInitialMax(plan.source().size())
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(REFRESH_MILLIS)
                    .setConsumer(line);
            bar = (countsBytes() ? builder.setUnit(" MB", 1_000_000) : builder).build();
        }
        bar.stepTo(run.progress());
    }

    private String status(Run run) {
        long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
        long done = run.progress();
        String read = !countsBytes()
                ? SummaryText.count(done, "row")
                : done < 1_000_000
                        ? SummaryText.count(done, "byte")
                        : String.format(Locale.ROOT, "%,.1f MB", done / 1e6);
        String time = String.format(Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
        return run.isStopping() ? "publishing before it stops" : "read " + read + " in " + time + "; Ctrl-C stops";
    }

    private boolean countsBytes() {
        return plan.source() instanceof Source.Files || plan.source() instanceof FollowedFiles;
    }

    @Override
    public synchronized void close() {
        timer.cancel();
        if (bar != null && !closed) {
            bar.close();
        }
        line.close();
        closed = true;
    }

    /** Draws on one line, without the library's search for a terminal. */
    private final class Line implements me.tongfei.progressbar.ProgressBarConsumer {
        private String shown = "";
        private boolean erased;

        @Override
        public int getMaxRenderedLength() {
            return WIDTH;
        }

        @Override
        public synchronized void accept(String rendered) {
            if (!erased && !rendered.equals(shown)) {
                shown = rendered;
                terminal.err().print("\r" + rendered);
            }
        }

        synchronized void printAbove(String text) {
            terminal.err().print((shown.isEmpty() ? "" : ERASE) + text + "\n" + shown);
        }

        @Override
        public synchronized void close() {
            erased = true;
            if (!shown.isEmpty()) {
                shown = "";
                terminal.err().print(ERASE);
            }
        }
    }
}
