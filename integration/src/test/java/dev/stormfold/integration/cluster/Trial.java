package dev.stormfold.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.dev.StormCluster;
import dev.stormfold.dev.StormCluster.Worker;
import dev.stormfold.integration.process.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A job of two stages that runs on the shared cluster by {@code stormfold submit --wait}, for a {@link Fault} to strike. */
abstract class Trial implements AutoCloseable {
    /** With four workers, Storm's round robin gives the spout, each reducer and the sink a different one. */
    static final String APART = "parallelism: {read: 1, map: 2, reduce: 1}\n";

    /** So little input would otherwise get one spout, and leave a worker without. */
    static final String SPREAD = "parallelism: {read: 4}\n";

    private static final int SHARDS = 4;
    private static int trials;

    final StormCluster cluster = SharedCluster.get();
    final String name = "trial" + ++trials;
    final Path directory;
    /** Further options of {@code submit}, each with a space before it. */
    String settings = "";

    private Command submitted;

    Trial(Path directory) {
        this.directory = directory;
    }

    /** Writes the job, with these further lines, and submits it. */
    abstract void start(String lines, int workers) throws Exception;

    /** Lets the job end, and compares all that it wrote with what a local run writes. */
    abstract void finish() throws Exception;

    /** The options of {@code submit} that name the outputs. */
    abstract String options();

    /** Whether the result is still to come. */
    abstract boolean isUnfinished();

    /** The journals that grow while the job takes input. */
    Stream<String> busyParts() {
        return Stream.iterate(0, shard -> shard + 1).limit(SHARDS).map(shard -> "stage-1-shard-" + shard);
    }

    String heading() {
        return "name: " + name + "\nshards: " + SHARDS + "\n";
    }

    void submit(int workers) throws Exception {
        submitted = command("submit job.yaml --wait --state state --workers " + workers + " " + options() + settings);
        awaitWorkers(all -> all.size() == workers);
    }

    /** Returns the workers once they pass a test. */
    List<Worker> awaitWorkers(Predicate<List<Worker>> test) throws Exception {
        List<Worker> workers = new ArrayList<>();
        await(() -> {
            // Asking costs Nimbus much more than looking at a file does.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(250));
            workers.clear();
            workers.addAll(cluster.workers(name));
            return test.test(workers);
        });
        return workers;
    }

    Command command(String line) throws IOException {
        return Command.of(directory, line + " --nimbus " + cluster.nimbus());
    }

    void run(String line) throws Exception {
        try (Command command = command(line)) {
            command.ends(0);
        }
    }

    /** Waits for {@code submit --wait} to end well. */
    Command awaitEnd() throws Exception {
        return submitted.ends(0);
    }

    /** Returns {@code submit --wait}, which has then ended with this code. */
    Command stop(int exit) throws Exception {
        run("stop " + name);
        return submitted.ends(exit);
    }

    /** Fails if the job ends first. */
    void await(Callable<Boolean> condition) throws Exception {
        submitted.await(condition);
    }

    long saves(String part) throws IOException {
        return submitted.saves(part);
    }

    /** Waits until every busy part has saved several more times, which only new input brings about. */
    void awaitFlow() throws Exception {
        awaitSaves(busyParts().toList());
    }

    void awaitSaves(List<String> parts) throws Exception {
        Map<String, Long> goals = new HashMap<>();
        for (String part : parts) {
            goals.put(part, saves(part) + 5);
        }
        for (String part : goals.keySet()) {
            await(() -> saves(part) >= goals.get(part));
        }
    }

    Worker holderOf(String component) {
        return cluster.workers(name).stream()
                .filter(worker -> worker.components().contains(component))
                .findFirst()
                .orElseThrow();
    }

    /** The lines of a summary that account for the rows. */
    static List<String> counts(Command ended) throws IOException {
        List<String> counts =
                ended.err().lines().filter(line -> line.contains(" mapped + ")).toList();
        assertThat(counts).as(ended.err()).hasSize(2);
        return counts;
    }

    @Override
    public void close() {
        if (submitted != null) {
            submitted.close();
        }
    }
}
