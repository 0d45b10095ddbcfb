package dev.stormfold.core.run;

import dev.stormfold.core.JobException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** How a run ends. The first outcome counts, and a failure has every task let go of what it holds. */
final class Ending {
    private final CountDownLatch over = new CountDownLatch(1);
    private final List<Runnable> holders = new ArrayList<>();
    private @Nullable Summary summary;
    private @Nullable JobException failure;

    synchronized void finish(Summary result) {
        if (!isOver()) {
            summary = result;
            over.countDown();
        }
    }

    synchronized void fail(JobException cause) {
        if (!isOver()) {
            failure = cause;
            dropState();
            over.countDown();
        }
    }

    synchronized void holdsState(Runnable letGo) {
        holders.add(letGo);
    }

    /** It allocates nothing, not even an iterator. */
    synchronized void dropState() {
        for (int i = 0; i < holders.size(); i++) {
            holders.get(i).run();
        }
    }

    boolean isOver() {
        return over.getCount() == 0;
    }

    synchronized boolean hasFinished() {
        return summary != null;
    }

    void await() throws InterruptedException {
        over.await();
    }

    boolean await(Duration longest) throws InterruptedException {
        return over.await(longest.toNanos(), TimeUnit.NANOSECONDS);
    }

    synchronized Summary outcome() {
        if (failure != null) {
            throw failure;
        }
        if (summary == null) {
            throw new IllegalStateException("the run is not over");
        }
        return summary;
    }
}
