package dev.stormfold.local.host;

import java.io.File;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.storm.shade.org.apache.zookeeper.common.X509Util;
import org.apache.storm.shade.org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;

/** A ZooKeeper that other machines cannot reach. The one in {@code LocalCluster} listens on every interface. */
final class LoopbackZooKeeper implements AutoCloseable {
    /** Short, because the server's last thread ends only at a tick. */
    private static final int TICK_MILLIS = 50;

    private static final int ANY_NUMBER_OF_CLIENTS = 0;

    private static final String TLS_PROPERTY = "jdk.tls.rejectClientInitiatedRenegotiation";

    // Merely loading these two classes changes the whole JVM: how it treats uncaught exceptions, and TLS.
    static {
        Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
        boolean tlsWasSet = System.getProperty(TLS_PROPERTY) != null;
        try {
            MethodHandles.lookup().ensureInitialized(NIOServerCnxnFactory.class);
            MethodHandles.lookup().ensureInitialized(X509Util.class);
        } catch (IllegalAccessException e) {
            throw new LinkageError("ZooKeeper's classes are no longer public", e);
        }
        Thread.setDefaultUncaughtExceptionHandler(handler);
        if (!tlsWasSet) {
            System.clearProperty(TLS_PROPERTY);
        }
    }

    private final ZooKeeperServer server;
    private final NIOServerCnxnFactory connections = new NIOServerCnxnFactory();

    LoopbackZooKeeper(File directory) throws IOException {
        server = new ZooKeeperServer(directory, directory, TICK_MILLIS);
        // Otherwise a session could last no more than twenty ticks.
        server.setMaxSessionTimeout(Integer.MAX_VALUE);
    }

    /** Returns the port, which the system picks. */
    int start() throws IOException, InterruptedException {
        // Not getLoopbackAddress(), which may be IPv6: clients are told this address.
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        connections.configure(new InetSocketAddress(loopback, 0), ANY_NUMBER_OF_CLIENTS);
        connections.startup(server);
        return connections.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        connections.shutdown();
        server.getTxnLogFactory().close();
    }
}
