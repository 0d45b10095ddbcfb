package dev.stormfold.local;

import dev.stormfold.core.JobException;
import dev.stormfold.core.run.Run;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** While it is open, Ctrl-C or any other exit of the JVM stops a run, and waits for its caller to clean up. */
final class ExitHook implements AutoCloseable {
    private static final int PUBLISHING_SECONDS = 20;
    private static final int PATIENCE_SECONDS = 10;

    private final CountDownLatch cleanedUp = new CountDownLatch(1);
    private final Thread hook;

    /** A job that follows is first given time to publish what it has read. */
    ExitHook(Run run, boolean follows) {
        hook = new Thread(() -> stop(run, follows), "stormfold-exit");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    private void stop(Run run, boolean follows) {
        try {
            run.stop();
            if (follows && cleanedUp.await(PUBLISHING_SECONDS, TimeUnit.SECONDS)) {
                return;
            }
            run.fail(JobException.interrupted());
            if (!cleanedUp.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                run.close();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        cleanedUp.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            LoggerFactory.getLogger(ExitHook.class).debug("The JVM is exiting, and the hook has run", exiting);
        }
    }
}
