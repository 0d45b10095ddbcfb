package dev.stormfold.benchmarks.cluster;

import dev.stormfold.benchmarks.Programs;
import dev.stormfold.benchmarks.streams.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One run of a Stormfold job with new state and a {@link Probe} in each task, on the cluster or inside one JVM. */
final class ProbedJob implements AutoCloseable {
    private static final String NAME = "benchmark";
    private static final Duration LIMIT = Duration.ofMinutes(20);
    private static final long POLL_MILLIS = 50;

    private final Programs programs;
    private final @Nullable DevCluster cluster;
    private final Path probes;
    private final Path state;

    /** The command, which lasts as long as the job. */
    final Child client;

    /**
     * @param cluster null to run the layout of that many workers inside one JVM
     * @param arguments the job file, and options of {@code run}
     */
    ProbedJob(Programs programs, @Nullable DevCluster cluster, int workers, List<String> arguments)
            throws IOException, InterruptedException {
        this.programs = programs;
        this.cluster = cluster;
        if (cluster != null) {
            cluster.awaitIdle();
        }
        probes = Files.createTempDirectory(programs.scratch(), "probes");
        state = programs.fresh("state");
        List<String> command = new ArrayList<>(List.of(cluster == null ? "run" : "submit"));
        command.addAll(arguments);
        command.addAll(List.of("--state", state.toString()));
        command.addAll(List.of("--conf", "topology.auto.task.hooks=[" + ProbedJob.class.getPackageName() + ".Probe]"));
        command.addAll(List.of("--conf", Probe.DIRECTORY + "=" + probes));
        ProcessBuilder process;
        if (cluster == null) {
            process = inOneJvm(workers, command, programs);
        } else {
            command.addAll(
                    List.of("--conf", "topology.classpath=" + programs.build().resolve("classes")));
            command.addAll(List.of("--name", NAME, "--workers", Integer.toString(workers), "--wait"));
            process = cluster.stormfold(command);
        }
        client = new Child(String.join(" ", command), process, programs);
    }

    private static ProcessBuilder inOneJvm(int workers, List<String> command, Programs programs) {
        List<String> settings = List.of(
                "topology.workers=" + workers,
                "stormfold.budget.bytes=" + (16 << 20),
                // Hundreds of idle threads would otherwise take the cores.
                "topology.bolt.wait.progressive.level3.sleep.millis=20",
                "topology.spout.wait.progressive.level3.sleep.millis=20");
        ProcessBuilder process = programs.besideStormfold("8g", "dev.stormfold.cli.Main", command);
        settings.forEach(setting -> process.command().addAll(List.of("--conf", setting)));
        return process;
    }

    /** Returns the arguments of a job that reads and writes these. */
    static List<String> arguments(String jobFile, Object input, Object output, String... more) {
        List<String> arguments =
                new ArrayList<>(List.of(jobFile, "--input", input.toString(), "--output", output.toString()));
        arguments.addAll(List.of(more));
        return arguments;
    }

    Reading read() throws IOException {
        return Reading.of(probes, state);
    }

    /** Returns the first reading that passes a test. */
    Reading awaitReading(Predicate<Reading> test) throws IOException, InterruptedException {
        while (true) {
            Reading reading = read();
            if (test.test(reading)) {
                return reading;
            }
            pause(POLL_MILLIS);
        }
    }

    /** Returns the time at which the file appeared, in milliseconds since 1970. */
    long awaitFile(Path file) throws IOException, InterruptedException {
        while (!Files.exists(file)) {
            pause(5);
        }
        return System.currentTimeMillis();
    }

    private void pause(long millis) throws IOException, InterruptedException {
        client.requireNoFailure();
        if (!client.handle().isAlive()) {
            throw client.failure("it ended too soon to be measured. Raise --scale");
        }
        if (client.secondsSinceStart() > LIMIT.toSeconds()) {
            throw client.failure("no end after " + LIMIT.toMinutes() + " minutes");
        }
        Thread.sleep(millis);
    }

    /** Waits for a bounded job to succeed, and returns its last counts. */
    Reading finish() throws IOException, InterruptedException {
        client.await(LIMIT);
        if (cluster != null) {
            cluster.awaitIdle();
        }
        return read();
    }

    /** Ends a job that would go on. */
    void stop() throws IOException, InterruptedException {
        client.close();
        if (cluster != null) {
            try (Child stop = new Child("stormfold stop", cluster.stormfold(List.of("stop", NAME)), programs)) {
                stop.await(LIMIT);
            }
        }
    }

    @Override
    public void close() {
        client.close();
    }
}
