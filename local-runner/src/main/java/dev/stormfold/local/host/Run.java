package dev.stormfold.local.host;

import dev.stormfold.core.JobException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.storm.daemon.worker.WorkerState;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** The life of one topology on either host. */
final class Run implements RunningTopology {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final Duration STOP_LIMIT = Duration.ofSeconds(20);

    private final Daemons daemons;
    private final CompletableFuture<JobException> crash = new CompletableFuture<>();
    private final HostThreads threads = new HostThreads(this::crashed);
    private volatile boolean closed;

    private Run(Daemons daemons) {
        this.daemons = daemons;
    }

    static Run start(Daemons daemons) {
        try {
            daemons.awaitTurn();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw JobException.interrupted();
        }
        Run run = new Run(daemons);
        Throwable failure = run.threads.call("stormfold-start", START_LIMIT, run::launch);
        if (failure != null) {
            run.close();
            throw explain(failure);
        }
        if (Thread.currentThread().isInterrupted()) {
            run.close();
            throw JobException.interrupted();
        }
        return run;
    }

    private void launch() throws Exception {
        SharedStorm.enter(this);
        List<WorkerState> workers = daemons.launch(threads);
        threads.disarm();
        daemons.activate();
        // A worker's timers would do both of these, but up to a second later.
        for (WorkerState worker : workers) {
            worker.refreshStormActive();
            worker.getIsWorkerActive().countDown();
        }
    }

    private static JobException explain(Throwable failure) {
        InvalidTopologyException invalid = Utils.unwrapTo(InvalidTopologyException.class, failure);
        return invalid != null
                ? JobException.invalid("Storm refused the topology: " + invalid.get_msg())
                : JobException.from("starting Storm", unwrap(failure));
    }

    private void crashed(Thread thread, Throwable thrown) {
        if (!closed) {
            crash.complete(JobException.from("Storm's thread " + thread.getName(), unwrap(thrown)));
        }
    }

    /** Storm wraps an exception again at each level that it passes, with nothing to add. */
    private static Throwable unwrap(Throwable thrown) {
        @Nullable Throwable cause = thrown.getCause();
        return cause != null && cause.toString().equals(thrown.getMessage()) ? unwrap(cause) : thrown;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The listener's own exception has nobody to go to.
    public void onCrash(Consumer<JobException> listener) {
        crash.thenAccept(listener);
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            threads.attempt("stormfold-stop", STOP_LIMIT, () -> daemons.stop(threads));
            SharedStorm.leave(this);
        } finally {
            daemons.endTurn();
        }
    }
}
