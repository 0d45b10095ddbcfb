package dev.stormfold.local.host;

import dev.stormfold.core.JobException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.apache.storm.daemon.worker.WorkerState;

/** The life of one topology on either host. */
final class HostedTopology implements RunningTopology {
    private static final Duration STOP_LIMIT = Duration.ofSeconds(20);

    private final Daemons daemons;
    private final HostThreads threads = new HostThreads();
    private volatile boolean closed;

    private HostedTopology(Daemons daemons) {
        this.daemons = daemons;
    }

    static HostedTopology start(Daemons daemons) {
        try {
            daemons.awaitTurn();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw JobException.interrupted();
        }
        HostedTopology run = new HostedTopology(daemons);
        try {
            run.threads.start(run::launch);
            if (Thread.currentThread().isInterrupted()) {
                throw JobException.interrupted();
            }
            return run;
        } catch (Throwable failure) {
            run.close();
            throw failure;
        }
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

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The listener's own exception has nobody to go to.
    public void onCrash(Consumer<JobException> listener) {
        threads.crash().thenAccept(crash -> {
            // Closing interrupts every spout and bolt, and some will throw.
            if (!closed) {
                listener.accept(crash);
            }
        });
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
