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
    /** The setting for the heap of each worker of a cluster, in MiB. */
    public static final String WORKER_MEMORY = "stormfold.worker.memory";

    /** Given up on running out of memory, so that there is some left to say so. All the tasks of a JVM share it. */
    private static final AtomicReference<byte @Nullable []> RESERVE = new AtomicReference<>();

    private final String component;
    private final Run run;
    private final Consumer<Throwable> errorReport;
    private final boolean inWorker;
    private final Gauges gauges;

    public Guard(String component, Run run, Consumer<Throwable> errorReport) {
        this(component, run, errorReport, false);
    }

    private Guard(String component, Run run, Consumer<Throwable> errorReport, boolean inWorker) {
        this.component = component;
        this.run = run;
        this.errorReport = errorReport;
        this.inWorker = inWorker;
        gauges = new Gauges(inWorker);
        if (RESERVE.get() == null) {
            RESERVE.set(new byte[512 << 10]);
        }
    }

    /** For a task whose caller is in another process. */
    public static Guard inWorker(String component, Run run, Consumer<Throwable> errorReport) {
        return new Guard(component, run, errorReport, true);
    }

    public Run run() {
        return run;
    }

    public Gauges gauges() {
        return gauges;
    }

    public synchronized void attempt(Runnable work) {
        if (run.isOver()) {
            return;
        }
        try {
            work.run();
            if (Thread.currentThread().isInterrupted()) {
                run.fail(JobException.failed(
                        "the thread of " + component + " was interrupted", new InterruptedException()));
                closeIfDetached();
            }
        } catch (Throwable thrown) {
            RESERVE.set(null);
            run.dropState();
            if (!run.isOver()) {
                JobException failure = explain(thrown);
                run.fail(failure);
                errorReport.accept(failure);
            }
            closeIfDetached();
        }
    }

    private JobException explain(Throwable thrown) {
        if (inWorker && thrown instanceof OutOfMemoryError) {
            long heap = Runtime.getRuntime().maxMemory() >> 20;
            return JobException.failed(
                    component + " ran out of memory in a heap of " + heap
                            + " MiB\nGive the job more workers, or each of" + " them more, as in --conf "
                            + WORKER_MEMORY + "=" + 1024 * Math.max(1, heap >> 8) + ".",
                    thrown);
        }
        return JobException.from(component, thrown);
    }

    /** Says that the task has loaded its state, and will now take tuples. */
    public void opened() {
        Tie tie = run.tie();
        if (tie != null) {
            tie.opened(this);
        }
    }

    /** Ends the component's part, when Storm shuts it down. */
    public void release() {
        Tie tie = run.tie();
        if (tie != null) {
            tie.leave();
        }
        closeIfDetached();
    }

    /** A detached run has no caller to close it and remove its unfinished files. */
    private void closeIfDetached() {
        try {
            if (run.isDetached()) {
                run.close();
            }
        } catch (RuntimeException e) {
            errorReport.accept(e);
        }
    }
}
