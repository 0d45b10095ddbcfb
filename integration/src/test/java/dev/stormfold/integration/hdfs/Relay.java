package dev.stormfold.integration.hdfs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/** Stands between a client and the mini cluster's NameNode. It notes the calls, and can lose the answer to one. */
final class Relay implements AutoCloseable {
    /** A request's header has the method's name, and then the protocol's. */
    private static final Pattern METHOD = Pattern.compile("(?s)\n.([a-zA-Z0-9]+)\u0012.org\\.apache\\.hadoop");

    final List<String> calls = new CopyOnWriteArrayList<>();

    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final AtomicReference<String> doomed = new AtomicReference<>();
    private volatile boolean losing;

    Relay(int port) throws IOException {
        start(() -> {
            while (true) {
                Socket client = server.accept();
                Socket nameNode = new Socket(InetAddress.getLoopbackAddress(), port);
                start(() -> pass(client, nameNode, true));
                start(() -> pass(nameNode, client, false));
            }
        });
    }

    String address() {
        return "hdfs://127.0.0.1:" + server.getLocalPort();
    }

    void loseNextAnswerTo(String method) {
        doomed.set(method);
    }

    private void pass(Socket from, Socket to, boolean asking) throws IOException {
        try (from;
                to) {
            byte[] bytes = new byte[1 << 16];
            for (int count; (count = from.getInputStream().read(bytes)) > 0; ) {
                if (asking) {
                    METHOD.matcher(new String(bytes, 0, count, ISO_8859_1))
                            .results()
                            .forEach(call -> note(call.group(1)));
                } else if (losing) {
                    losing = false;
                    return;
                }
                to.getOutputStream().write(bytes, 0, count);
            }
        }
    }

    private void note(String method) {
        calls.add(method);
        if (method.equals(doomed.get())) {
            doomed.set(null);
            losing = true;
        }
    }

    private interface Chore {
        void run() throws IOException;
    }

    private static void start(Chore chore) {
        Thread thread = new Thread(() -> {
            try {
                chore.run();
            } catch (IOException closed) {
                // That is how each of them ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
