package dev.stormfold.local.host;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.stormfold.core.JobException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.apache.storm.StormTimer.StormTimerTask;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.utils.Utils.SmartThread;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The threads of one run. A thread joins the group of the thread that made it, which is how Storm's are found. */
final class HostThreads {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final Duration GRACE = Duration.ofSeconds(2);
    private static final Duration POLL = Duration.ofMillis(10);

    interface Step {
        void run() throws Exception;
    }

    /** Holds nothing, since Java 17 keeps every group for good. */
    private static final class Group extends ThreadGroup {
        Group() {
            super("stormfold");
        }
    }

    private final ThreadGroup group = new Group();
    private final CompletableFuture<JobException> crash = new CompletableFuture<>();

    /** Whether the current thread belongs to any run. */
    static boolean inside() {
        return Thread.currentThread().getThreadGroup() instanceof Group;
    }

    /** Whether the thread is an executor, a transfer loop or a timer, and so not one that a spout or bolt made. */
    static boolean isStorms(Thread thread) {
        return thread instanceof SmartThread || thread instanceof StormTimerTask;
    }

    /** Runs a step of starting up, and throws what went wrong as a {@link JobException}. */
    void start(Step step) {
        Throwable failure = call("stormfold-start", START_LIMIT, step);
        if (failure != null) {
            throw explain("starting Storm", failure);
        }
    }

    /** Runs the step on a new thread of this run, out of reach of the caller's interrupts. Returns what went wrong. */
    private @Nullable Throwable call(String name, Duration limit, Step step) {
        AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
        Thread thread = new Thread(
                group,
                () -> {
                    try {
                        step.run();
                    } catch (Throwable thrown) {
                        failure.set(thrown);
                    }
                },
                name);
        thread.setDaemon(true);
        thread.start();
        join(thread, limit);
        if (thread.isAlive()) {
            thread.interrupt();
            return new TimeoutException("no end after " + limit.toSeconds() + " s");
        }
        return failure.get();
    }

    /** For a step of cleaning up, whose failure must neither hide the job's outcome nor stop the next step. */
    void attempt(String name, Duration limit, Step step) {
        Throwable failure = call(name, limit, step);
        if (failure != null) {
            LoggerFactory.getLogger(HostThreads.class).warn("{} failed", name, failure);
        }
    }

    /** The first exception that ended a thread after {@link #disarm}. */
    CompletableFuture<JobException> crash() {
        return crash;
    }

    /** Replaces Storm's answer to an exception in these threads, which is to exit the JVM. */
    void disarm() {
        Thread.UncaughtExceptionHandler report =
                (thread, thrown) -> crash.complete(explain("Storm's thread " + thread.getName(), thrown));
        for (Thread thread : matching(any -> true)) {
            thread.setUncaughtExceptionHandler(report);
            if (thread instanceof StormTimerTask timer) {
                timer.setOnKillFunc(report);
            }
        }
    }

    /** Storm wraps an exception again at each level that it passes, with nothing to add. */
    private static JobException explain(String part, Throwable thrown) {
        if (thrown instanceof InvalidTopologyException invalid) {
            return JobException.invalid("Storm refused the topology: " + invalid.get_msg());
        }
        Throwable cause = thrown.getCause();
        return cause != null && cause.toString().equals(thrown.getMessage())
                ? explain(part, cause)
                : JobException.from(part, thrown);
    }

    /** Interrupts Storm's threads, again if a spout or bolt swallows that, until all those {@code awaited} have ended. */
    void end(Predicate<Thread> awaited) {
        long deadline = System.nanoTime() + GRACE.toNanos();
        for (List<Thread> left = matching(awaited); !left.isEmpty(); left = matching(awaited)) {
            if (System.nanoTime() - deadline > 0) {
                LoggerFactory.getLogger(HostThreads.class).warn("Abandoned threads that do not stop: {}", left);
                return;
            }
            interrupt(HostThreads::isStorms);
            join(left.get(0), POLL);
        }
    }

    void interrupt(Predicate<Thread> which) {
        for (Thread thread : matching(which)) {
            if (thread instanceof StormTimerTask timer) {
                timer.setActive(false);
            }
            thread.interrupt();
        }
    }

    /** The live threads of this run, other than the current one. */
    List<Thread> matching(Predicate<Thread> which) {
        Thread[] all = new Thread[2 * group.activeCount() + 16];
        int count = group.enumerate(all);
        List<Thread> found = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            if (!all[i].equals(Thread.currentThread()) && which.test(all[i])) {
                found.add(all[i]);
            }
        }
        return found;
    }

    /** Waits through interrupts, and leaves the flag set if there was one. */
    static void join(Thread thread, Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        boolean interrupted = false;
        for (long left = limit.toNanos(); left > 0 && thread.isAlive(); left = deadline - System.nanoTime()) {
            try {
                NANOSECONDS.timedJoin(thread, left);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
