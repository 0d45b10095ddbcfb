package dev.stormfold.benchmarks.cluster;

import dev.stormfold.benchmarks.BenchmarkFailure;
import dev.stormfold.benchmarks.Programs;
import dev.stormfold.benchmarks.streams.Child;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code dev/cluster}, as a process of its own. It runs one topology at a time. */
final class DevCluster implements AutoCloseable {
    private static final String READY = "nimbus=";
    private static final Duration STOP_LIMIT = Duration.ofMinutes(1);

    private final Programs programs;
    private final Child process;
    private final String nimbus;
    private final Set<ProcessHandle> daemons;

    DevCluster(Programs programs) throws IOException {
        this.programs = programs;
        ProcessBuilder command =
                new ProcessBuilder(programs.root().resolve("dev/cluster").toString(), "--no-kafka");
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        process = new Child("dev/cluster", command, programs);
        String line = process.stdout()
                .lines()
                .filter(text -> text.startsWith(READY))
                .findFirst()
                .orElse(null);
        if (line == null) {
            throw process.failure("it did not start");
        }
        nimbus = line.split(" ", -1)[0].substring(READY.length());
        daemons = process.handle().descendants().collect(Collectors.toSet());
    }

    /** Returns {@code host:port}. */
    String nimbus() {
        return nimbus;
    }

    /** Returns a command of Stormfold's that talks to this cluster. */
    ProcessBuilder stormfold(List<String> arguments) {
        ProcessBuilder command = programs.stormfold(Programs.HEAP, arguments);
        command.command().addAll(List.of("--nimbus", nimbus));
        return command;
    }

    /** Returns the process of a worker of this cluster. */
    ProcessHandle process(Reading.Worker worker) {
        return process.handle()
                .descendants()
                .filter(child -> child.pid() == worker.pid())
                .findFirst()
                .orElseThrow(() -> new BenchmarkFailure("worker " + worker.pid() + " ended by itself"));
    }

    /** Waits for the workers of the last topology to go, so that they take nothing from the next. */
    void awaitIdle() throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (!process.handle().descendants().allMatch(daemons::contains)) {
            if (System.nanoTime() - start > STOP_LIMIT.toNanos()) {
                throw process.failure("the workers of an earlier topology are still running");
            }
            Thread.sleep(100);
        }
    }

    @Override
    public void close() {
        // Unlike kill -9, this lets it stop its daemons.
        process.handle().destroy();
        process.handle().onExit().join();
    }
}
