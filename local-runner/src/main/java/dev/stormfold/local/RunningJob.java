package dev.stormfold.local;

import static java.util.Objects.requireNonNull;

import dev.stormfold.core.JobException;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Summary;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A job that runs on another thread of this JVM. A job that follows its input runs until it is stopped. */
public final class RunningJob implements AutoCloseable {
    private final Run run;
    private final FutureTask<Summary> outcome;

    RunningJob(String name, Run run, Callable<Summary> work) {
        this.run = run;
        outcome = new FutureTask<>(work);
        new Thread(outcome, "stormfold-" + name).start();
    }

    /** Has a following job publish what it has read, and returns its summary. For a bounded job it is {@link #await}. */
    public Summary stop() {
        run.stop();
        return await();
    }

    /** Waits for the job to end, and throws a {@link JobException} if it failed. An interrupt abandons the job. */
    public Summary await() {
        try {
            return outcome.get();
        } catch (ExecutionException e) {
            throw JobException.from("the job", requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            run.fail(JobException.interrupted());
            Thread.currentThread().interrupt();
            throw JobException.interrupted();
        }
    }

    /** Whether it has ended, well or not. */
    public boolean isOver() {
        return outcome.isDone();
    }

    /** Abandons the job if it still runs, as a crash would, and waits until its threads are gone. */
    @Override
    public void close() {
        run.fail(JobException.interrupted());
        try {
            await();
        } catch (JobException e) {
            if (e.kind() != JobException.Kind.INTERRUPTED) {
                throw e;
            }
        }
    }
}
