package dev.stormfold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;

/** A directory that looks like a checkout, whose {@code ./stormfold} runs the classes under test as a process. */
final class Shell {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    /** What a command printed on both streams, and its exit code. */
    record Outcome(int exit, String text) {}

    private final Path directory;

    Shell(Path directory) throws IOException {
        this.directory = directory;
        Files.createDirectories(directory.resolve("config"));
        Files.createDirectories(directory.resolve("tmp"));
        try (Stream<Path> jobs = Files.walk(ROOT.resolve("config/jobs"))) {
            for (Path file : jobs.toList()) {
                Files.copy(file, directory.resolve(ROOT.relativize(file)));
            }
        }
        Path launcher = Files.writeString(
                directory.resolve("stormfold"),
                "#!/bin/sh\nexec \"$JAVA\" -XX:TieredStopAtLevel=1 -Djava.io.tmpdir=tmp $JAVA_OPTS "
                        + Main.class.getName() + " \"$@\"\n");
        Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
    }

    Process start(String command) throws IOException {
        ProcessBuilder process = new ProcessBuilder("bash", "-o", "pipefail", "-c", command);
        process.environment()
                .put(
                        "JAVA",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString());
        process.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        process.environment().put("LC_ALL", "C.UTF-8");
        process.environment().remove("JAVA_TOOL_OPTIONS");
        return process.directory(directory.toFile()).redirectErrorStream(true).start();
    }

    Outcome run(String command) throws IOException, InterruptedException {
        Process process = start(command);
        process.getOutputStream().close();
        return outcome(process);
    }

    static Outcome outcome(Process process) throws IOException, InterruptedException {
        String text = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), text);
    }

    /** Whether a run has a draft of its output, or any other temporary file. */
    boolean hasTemporaryFiles() throws IOException {
        try (Stream<Path> here = Files.list(directory);
                Stream<Path> temporary = Files.list(directory.resolve("tmp"))) {
            return here.anyMatch(file -> file.toString().endsWith(".tmp"))
                    || temporary.findAny().isPresent();
        }
    }
}
