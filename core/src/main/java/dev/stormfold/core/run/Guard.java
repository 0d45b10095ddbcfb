package dev.stormfold.core.run;

import dev.stormfold.core.JobException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a component's work and Storm, which would exit the JVM on an exception and hang on an interrupt. A
 * failure goes to the run and to Storm's error report instead. Once the run is over, no more work is done. A task's
 * own thread and its savers work one at a time, under this guard.
 */
public final class Guard {
    /** Given up on running out of memory, so that there is some left to say so. All the tasks of a JVM share it. */
    private static final AtomicReference<byte @Nullable []> RESERVE = new AtomicReference<>();

    private final String component;
    private final Run run;
    private final Consumer<Throwable> errorReport;

    public Guard(String component, Run run, Consumer<Throwable> errorReport) {
        this.component = component;
        this.run = run;
        this.errorReport = errorReport;
        if (RESERVE.get() == null) {
            RESERVE.set(new byte[512 << 10]);
        }
    }

    public synchronized void attempt(Runnable work) {
        if (run.isOver()) {
            return;
        }
        try {
            work.run();
            if (Thread.currentThread().isInterrupted()) {
                run.fail(JobException.failed("the thread of " + component + " was interrupted"));
                release();
            }
        } catch (Throwable thrown) {
            RESERVE.set(null);
            run.dropState();
            if (!run.isOver()) {
                JobException failure = JobException.from(component, thrown);
                run.fail(failure);
                errorReport.accept(failure);
            }
            release();
        }
    }

    /** Ends the component's part. A detached run has no caller to close it and remove its unfinished files. */
    public void release() {
        try {
            if (run.isDetached()) {
                run.close();
            }
        } catch (RuntimeException e) {
            errorReport.accept(e);
        }
    }
}
