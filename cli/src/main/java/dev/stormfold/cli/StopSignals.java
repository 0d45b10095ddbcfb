package dev.stormfold.cli;

import dev.stormfold.core.JobException;
import dev.stormfold.core.run.Run;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * While it is open, Ctrl-C and SIGTERM ask a following job to publish and finish, and the command then ends as any other
 * does. A shutdown hook could not do that: the JVM would choose the exit code, and other hooks would run beside it.
 *
 * <p>Signals are in {@code sun.misc}, which every JDK exports. It is reached by reflection because javac warns of any
 * other use, and that warning cannot be turned off.
 */
final class StopSignals implements AutoCloseable {
    private static final int QUIET_SECONDS = 3;
    private static final int PATIENCE_SECONDS = 60;

    private final Run run;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Map<String, Object> earlierHandlers = new LinkedHashMap<>();
    private volatile boolean slow;

    StopSignals(Run run) {
        this.run = run;
        for (String name : List.of("INT", "TERM")) {
            Object earlier = handle(name, null);
            if (earlier != null) {
                earlierHandlers.put(name, earlier);
            }
        }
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

    /** Sets a handler, or ours for null, and returns the one before. */
    private @Nullable Object handle(String name, @Nullable Object handler) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> type = Class.forName("sun.misc.SignalHandler");
            Method handle = signal.getMethod("handle", signal, type);
            return handle.invoke(
                    null,
                    signal.getConstructor(String.class).newInstance(name),
                    handler != null ? handler : ours(type));
        } catch (ReflectiveOperationException refused) {
            // As under -Xrs. The runner's exit hook still publishes.
            return null;
        }
    }

    private Object ours(Class<?> type) {
        return Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getDeclaringClass() == Object.class) {
                        return method.invoke(this, arguments);
                    }
                    onSignal();
                    return null;
                });
    }

    @Override
    public void close() {
        closed.countDown();
        earlierHandlers.forEach(this::handle);
    }
}
