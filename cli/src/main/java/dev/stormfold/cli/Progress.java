package dev.stormfold.cli;

import dev.stormfold.core.Hints;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.run.Run;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Timer;
import java.util.TimerTask;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on stderr, if that is a terminal and the job lasts long enough to need one. It leaves no trace. */
final class Progress implements AutoCloseable {
    private static final int DELAY_MILLIS = 700;
    private static final int REFRESH_MILLIS = 200;
    private static final int WIDTH = 78;
    private static final int LONGEST_NAME = 20;

    private final Plan plan;
    private final Terminal terminal;
    private final Timer timer = new Timer("stormfold-progress", true);
    private @Nullable ProgressBar bar;
    private boolean closed;

    Progress(Plan plan, Terminal terminal) {
        this.plan = plan;
        this.terminal = terminal;
    }

    void watch(Run run) {
        if (terminal.showsProgress()) {
            TimerTask update = new TimerTask() {
                @Override
                public void run() {
                    show(run.progress());
                }
            };
            // After Ctrl-C the JVM may halt before the main thread gets to erase the bar.
            Runtime.getRuntime().addShutdownHook(new Thread(this::close, "stormfold-progress-exit"));
            timer.schedule(update, DELAY_MILLIS, REFRESH_MILLIS);
        }
    }

    /** Results may go to the same terminal, so the bar must be gone before the first of them. */
    OutputStream clearingBefore(OutputStream results) {
        return new FilterOutputStream(results) {
            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                Progress.this.close();
                out.write(bytes, from, length);
            }
        };
    }

    private synchronized void show(long done) {
        if (closed) {
            return;
        }
        if (bar == null) {
            String name = Hints.printable(plan.name());
            ProgressBarBuilder builder = new ProgressBarBuilder()
                    .setTaskName(name.substring(0, Math.min(name.length(), LONGEST_NAME)))
                    .setInitialMax(plan.source().size())
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(REFRESH_MILLIS)
                    .setConsumer(new Line());
            bar = (plan.source() instanceof Source.Files ? builder.setUnit(" MB", 1_000_000) : builder).build();
        }
        bar.stepTo(done);
    }

    @Override
    public synchronized void close() {
        timer.cancel();
        if (bar != null && !closed) {
            bar.close();
        }
        closed = true;
    }

    /** Draws on one line, without the library's search for a terminal. */
    private final class Line implements me.tongfei.progressbar.ProgressBarConsumer {
        private boolean erased;

        @Override
        public int getMaxRenderedLength() {
            return WIDTH;
        }

        @Override
        public synchronized void accept(String rendered) {
            if (!erased) {
                terminal.err().print("\r" + rendered);
            }
        }

        @Override
        public synchronized void close() {
            erased = true;
            terminal.err().print("\r\033[K");
        }
    }
}
