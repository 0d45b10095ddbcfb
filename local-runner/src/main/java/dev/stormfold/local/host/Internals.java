package dev.stormfold.local.host;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Timer;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.storm.daemon.worker.Worker;
import org.apache.storm.daemon.worker.WorkerState;
import org.jspecify.annotations.Nullable;

/** Every private field of Storm that the hosts touch. Check these first when moving to another release. */
final class Internals {
    private static final String STATS_TIMER = "org.apache.storm.metric.internal.MetricStatTimer";

    private Internals() {}

    /** Null until the worker's start has got that far. */
    static @Nullable WorkerState state(Worker worker) throws ReflectiveOperationException {
        return (WorkerState) field(Worker.class, "workerState").get(worker);
    }

    /** Lets a worker whose start failed shut down; it would trip over its missing list of executors. */
    static void giveNoExecutors(Worker worker) throws ReflectiveOperationException {
        field(Worker.class, "executorsAtom").set(worker, new AtomicReference<>(List.of()));
    }

    /** Returns the timer that Storm's statistics had until now. */
    static Timer replaceStatsTimer(Timer timer) throws ReflectiveOperationException {
        Field field = field(Class.forName(STATS_TIMER), "timer");
        Timer former = (Timer) field.get(null);
        field.set(null, timer);
        return former;
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
