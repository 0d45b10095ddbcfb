package dev.stormfold.dev;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** Runs first in every JVM of a {@link StormCluster}. If it throws, that JVM ends before it has opened a port. */
public final class Agent {
    private Agent() {}

    public static void premain(String home, Instrumentation instrumentation)
            throws IOException, ReflectiveOperationException {
        Roll.enter(Path.of(home));
        keepOnLoopback(instrumentation);
    }

    /**
     * Nimbus, supervisors and workers listen on the wildcard address, with no setting to change that, and Nimbus runs
     * any jar that it is sent. So this replaces the wildcard address that the JDK gives to whoever names only a port.
     */
    private static void keepOnLoopback(Instrumentation instrumentation) throws ReflectiveOperationException {
        Map<String, Set<Module>> opens = Map.of("java.net", Set.of(Agent.class.getModule()));
        instrumentation.redefineModule(InetAddress.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
        Object addresses = field(InetAddress.class, "impl").get(null);
        field(addresses.getClass(), "anyLocalAddress").set(addresses, InetAddress.getLoopbackAddress());
        if (!new InetSocketAddress(0).getAddress().isLoopbackAddress()) {
            throw new IllegalStateException("this JDK would listen on every interface");
        }
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
}
