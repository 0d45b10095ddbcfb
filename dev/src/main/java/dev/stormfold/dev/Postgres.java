package dev.stormfold.dev;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A real PostgreSQL server from the system's package, on a free port of 127.0.0.1, with its data in a temporary directory. */
public final class Postgres implements AutoCloseable {
    /** Why a test is skipped when {@link #isInstalled} is false. */
    public static final String MISSING = "PostgreSQL is not installed (on Debian: apt-get install postgresql)";

    public static final String USER = "stormfold";

    private static final String HOST = "127.0.0.1";
    private static final Path DEBIAN_VERSIONS = Path.of("/usr/lib/postgresql");
    /** The server refuses to run as root. */
    private static final boolean AS_ROOT = "root".equals(System.getProperty("user.name"));

    private static final String UNPRIVILEGED = "nobody";

    private final Path programs = programs().orElseThrow(() -> new IllegalStateException(MISSING));
    private final String password = UUID.randomUUID().toString();
    private final Thread exitHook = new Thread(this::remove);
    private final Path directory;
    private final int port;
    private boolean running;

    private Postgres() throws IOException {
        directory = Files.createTempDirectory("stormfold-postgres");
        Path passwordFile = Files.writeString(directory.resolve("password"), password);
        if (AS_ROOT) {
            UserPrincipal owner =
                    directory.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(UNPRIVILEGED);
            Files.setOwner(directory, owner);
            Files.setOwner(passwordFile, owner);
        }
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
    }

    public static boolean isInstalled() {
        return programs().isPresent();
    }

    /** Returns once it takes connections. */
    public static Postgres start() {
        Postgres server;
        try {
            server = new Postgres();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        // The server is no child of this process, and would outlive it.
        Runtime.getRuntime().addShutdownHook(server.exitHook);
        server.run(
                "initdb",
                "-U",
                USER,
                "--pwfile=password",
                "-A",
                "scram-sha-256",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync");
        server.resume();
        return server;
    }

    /** The address of its one database, with no user or password. */
    public String url() {
        return "jdbc:postgresql://" + HOST + ":" + port + "/postgres";
    }

    public String password() {
        return password;
    }

    /** Stops it as a crash would, and keeps its data. */
    public synchronized void stop() {
        if (running) {
            run("pg_ctl", "stop", "--wait", "--mode=immediate");
            running = false;
        }
    }

    /** Starts it again on the same port. */
    public synchronized void resume() {
        if (!running) {
            String options = "-h " + HOST + " -p " + port + " -k ''";
            run("pg_ctl", "start", "--wait", "--log=server.log", "-o", options);
            running = true;
        }
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(exitHook);
        remove();
    }

    private void remove() {
        stop();
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void run(String program, String... arguments) {
        List<String> command = new ArrayList<>();
        if (AS_ROOT) {
            command.addAll(List.of("setpriv", "--reuid=" + UNPRIVILEGED, "--regid=65534", "--clear-groups"));
        }
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        builder.environment().put("PGDATA", directory.resolve("data").toString());
        try {
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                Path log = directory.resolve("server.log");
                throw new IllegalStateException(
                        command + " failed:\n" + output + (Files.exists(log) ? Files.readString(log) : ""));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Debian keeps the server's programs off the path, in a folder for each version. */
    private static Optional<Path> programs() {
        File[] versions = Objects.requireNonNullElse(DEBIAN_VERSIONS.toFile().listFiles(), new File[0]);
        String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
        return Stream.concat(
                        Stream.of(versions)
                                .sorted(Comparator.reverseOrder())
                                .map(version -> version.toPath().resolve("bin")),
                        Stream.of(path.split(File.pathSeparator)).map(Path::of))
                .filter(folder ->
                        Files.isExecutable(folder.resolve("initdb")) && Files.isExecutable(folder.resolve("postgres")))
                .findFirst();
    }
}
