package dev.stormfold.local.host;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.Stream;

/** What a host could leave in a JVM. */
final class Traces {
    private static final Path DESCRIPTORS = Path.of("/proc/self/fd");
    private static final String LISTENING = "0A";

    private Traces() {}

    /** Threads, system properties, the default exception handler, open sockets and ZooKeeper's beans. */
    static Set<String> now() throws IOException {
        // The JDK sets a property of its own when it is first asked for the time zone.
        TimeZone.getDefault();
        Set<String> traces = new HashSet<>();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            traces.add("thread " + thread.getName() + " " + thread.getId());
        }
        System.getProperties().forEach((key, value) -> traces.add("property " + key + "=" + value));
        traces.add("handler " + Thread.getDefaultUncaughtExceptionHandler());
        ManagementFactory.getPlatformMBeanServer().queryNames(null, null).forEach(name -> traces.add("bean " + name));
        if (canSeeSockets()) {
            listeningAddresses().forEach(address -> traces.add("listening " + address));
        }
        return traces;
    }

    static boolean canSeeSockets() {
        return Files.isDirectory(DESCRIPTORS) && Files.exists(Path.of("/proc/self/net/tcp"));
    }

    /** The addresses on which this process listens, in the kernel's hexadecimal, without their ports. */
    static List<String> listeningAddresses() throws IOException {
        Set<String> open;
        try (Stream<Path> descriptors = Files.list(DESCRIPTORS)) {
            open = descriptors.map(Traces::target).collect(toSet());
        }
        List<String> addresses = new ArrayList<>();
        for (Path table : List.of(Path.of("/proc/self/net/tcp"), Path.of("/proc/self/net/tcp6"))) {
            for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
                String[] columns = line.trim().split(" +", -1);
                if (columns[3].equals(LISTENING) && open.contains("socket:[" + columns[9] + "]")) {
                    addresses.add(columns[1].substring(0, columns[1].indexOf(':')));
                }
            }
        }
        return addresses;
    }

    private static String target(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString();
        } catch (NoSuchFileException e) {
            return "closed meanwhile";
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
