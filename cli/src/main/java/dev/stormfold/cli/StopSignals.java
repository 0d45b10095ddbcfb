package dev.stormfold.cli;

import dev.stormfold.core.JobException;
import dev.stormfold.core.run.Run;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * While it is open, Ctrl-C and SIGTERM ask a following job to publish and finish, and the command then ends as any other
 * does. A shutdown hook could not do that: the JVM would choose the exit code, and other hooks would run beside it.
 */
final class StopSignals implements AutoCloseable {
    private static final int QUIET_SECONDS = 3;
    private static final int PATIENCE_SECONDS = 60;

    private final Run run;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Signals signals;
    private volatile boolean slow;

    StopSignals(Run run) {
        this.run = run;
        signals = new Signals(this::onSignal);
    }

    /** Each signal has a thread of its own. One that comes at once is an echo, as {@code timeout} sends. */
    private void onSignal() throws InterruptedException {
        if (slow) {
            run.fail(JobException.interrupted());
        } else if (!run.isStopping()) {
            run.stop();
            if (!closed.await(QUIET_SECONDS, TimeUnit.SECONDS)) {
                slow = true;
                run.notice("still publishing; Ctrl-C again stops at once");
                if (!closed.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                    run.fail(JobException.interrupted());
                }
            }
        }
    }

    @Override
    public void close() {
        closed.countDown();
        signals.close();
    }
}
