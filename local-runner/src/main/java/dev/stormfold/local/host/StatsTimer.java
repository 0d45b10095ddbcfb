package dev.stormfold.local.host;

import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Replaces the static timer of Storm's statistics, whose thread never ends, with one that has a thread only in use. */
final class StatsTimer extends Timer {
    private static final String NAME = "stormfold-statistics";

    private @Nullable Timer working;

    private StatsTimer() {
        super(true);
        super.cancel();
    }

    static StatsTimer install() throws ReflectiveOperationException {
        StatsTimer timer = new StatsTimer();
        Internals.replaceStatsTimer(timer).cancel();
        return timer;
    }

    /** The thread may sit among those of the run that started it, but it serves every run. */
    static boolean owns(Thread thread) {
        return thread.getName().equals(NAME);
    }

    /** The only method that Storm calls. */
    @Override
    public synchronized void scheduleAtFixedRate(TimerTask task, long delay, long period) {
        if (working == null) {
            working = new Timer(NAME, true);
        }
        working.scheduleAtFixedRate(task, delay, period);
    }

    @Override
    public void cancel() {
        rest();
    }

    /** Drops every task and ends the thread. A later task starts another. */
    synchronized void rest() {
        if (working != null) {
            end(working);
            working = null;
        }
    }

    /** A timer does not show its thread, except to a task. */
    private static void end(Timer timer) {
        CompletableFuture<Thread> thread = new CompletableFuture<>();
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        timer.cancel();
                        thread.complete(Thread.currentThread());
                    }
                },
                0);
        HostThreads.join(thread.join(), Duration.ofSeconds(1));
    }
}
