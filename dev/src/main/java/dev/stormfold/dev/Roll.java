package dev.stormfold.dev;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * The ids of a cluster's processes, as the names of files in its home. Each JVM enters itself, since a worker outlives
 * a killed supervisor and is then nobody's descendant.
 */
final class Roll {
    static final String FOLDER = "pids";

    private Roll() {}

    /**
     * Ends the cluster whose home is the argument, once stdin ends. Its owner holds the other end of that pipe, which
     * closes however the owner dies.
     */
    public static void main(String[] arguments) throws IOException {
        Path home = Path.of(arguments[0]);
        // As a hook, it also answers a Ctrl-C that reaches the whole process group.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> endAll(home)));
        System.in.transferTo(OutputStream.nullOutputStream());
    }

    /** Fails once the cluster is ending, so that no process slips in behind {@link #endAll}. */
    static void enter(Path home) throws IOException {
        Files.writeString(home.resolve(FOLDER).resolve(ProcessHandle.current().pid() + ""), "");
    }

    static List<ProcessHandle> living(Path home) {
        return living(home, home.resolve(FOLDER));
    }

    private static List<ProcessHandle> living(Path home, Path folder) {
        return Stream.of(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
                .flatMap(pid -> find(home, Long.parseLong(pid)).stream())
                .toList();
    }

    /** An id may have passed to a stranger since, so the process must also name this home. */
    static Optional<ProcessHandle> find(Path home, long pid) {
        return ProcessHandle.of(pid)
                .filter(process -> process.info().commandLine().orElse("").contains(home + File.separator));
    }

    private static void endAll(Path home) {
        try {
            Path closed = Files.move(home.resolve(FOLDER), home.resolve("ended"));
            while (!living(home, closed).isEmpty()) {
                living(home, closed).forEach(ProcessHandle::destroyForcibly);
                LockSupport.parkNanos(20_000_000);
            }
            try (Stream<Path> files = Files.walk(home)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
