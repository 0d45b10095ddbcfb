package dev.stormfold.cli;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes Ctrl-C and SIGTERM from the JVM while it is open.
 *
 * <p>Signals are in {@code sun.misc}, which every JDK exports. It is reached by reflection because javac warns of any
 * other use, and that warning cannot be turned off.
 */
final class Signals implements AutoCloseable {
    /** Is called on a new thread for each signal. */
    interface Listener {
        void onSignal() throws InterruptedException;
    }

    private final Listener listener;
    private final Map<String, Object> earlierHandlers = new LinkedHashMap<>();

    Signals(Listener listener) {
        this.listener = listener;
        for (String name : List.of("INT", "TERM")) {
            Object earlier = handle(name, null);
            if (earlier != null) {
                earlierHandlers.put(name, earlier);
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
                    listener.onSignal();
                    return null;
                });
    }

    @Override
    public void close() {
        earlierHandlers.forEach(this::handle);
    }
}
