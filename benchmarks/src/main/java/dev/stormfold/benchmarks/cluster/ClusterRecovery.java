package dev.stormfold.benchmarks.cluster;

import static dev.stormfold.benchmarks.Report.format;

import dev.stormfold.benchmarks.BenchmarkFailure;
import dev.stormfold.benchmarks.Programs;
import dev.stormfold.benchmarks.Report;
import dev.stormfold.benchmarks.Subcommand;
import dev.stormfold.benchmarks.Workload;
import dev.stormfold.benchmarks.streams.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The time from {@code kill -9} of a worker until new rows go through the whole job again. */
@Command(name = "recovery", description = "Times how soon flow resumes after kill -9 of a worker.")
final class ClusterRecovery extends Subcommand {
    private static final Workload WORKLOAD = Workload.MARKS;

    /** Long enough for the survivors to send all that their budgets allow, and far shorter than a worker's start. */
    private static final long SETTLING_MILLIS = 500;

    /** What the killed worker holds. */
    enum Victim {
        READ,
        REDUCE,
        SINK;

        /** Picks the worker that holds this and the fewest of the others. */
        Reading.Worker among(List<Reading.Worker> workers) {
            return workers.stream()
                    .filter(worker -> worker.holds(toString()))
                    .min(Comparator.comparingInt(worker -> heldBy(worker).size()))
                    .orElseThrow(() -> new BenchmarkFailure("no worker holds " + this));
        }

        static List<String> heldBy(Reading.Worker worker) {
            return Stream.of(values())
                    .map(Victim::toString)
                    .filter(worker::holds)
                    .toList();
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(names = "--jobs", split = ",", paramLabel = "NAME", description = "Of ${COMPLETION-CANDIDATES} (both).")
    Set<Mode> modes = EnumSet.allOf(Mode.class);

    @Option(
            names = "--victims",
            split = ",",
            paramLabel = "NAME",
            description = "Of ${COMPLETION-CANDIDATES} (all): what the killed worker holds.")
    Set<Victim> victims = EnumSet.allOf(Victim.class);

    @Option(names = "--runs", paramLabel = "N", description = "Kills of each kind (2).")
    int runs = 2;

    @Option(names = "--workers", paramLabel = "N", description = "Workers of each job (2).")
    int workers = 2;

    @Option(names = "--scale", paramLabel = "F", description = "Multiplies the rows of the bounded job (1).")
    double scale = 1;

    private String workerOptions = "";

    /** The kills of one kind. */
    private record Kills(Set<String> held, List<Double> seconds) {}

    @Override
    protected void checkOptions() {
        require(
                runs > 0 && workers > 0 && scale > 0 && scale <= 40,
                "--runs and --workers must be 1 or more, and --scale above 0 and at most 40");
    }

    @Override
    protected String measure(Programs programs) throws IOException, InterruptedException {
        StringBuilder table = new StringBuilder("""
                | Job | Victim | It held | Kills | Median s | Min-max s |
                |---|---|---|--:|--:|--:|
                """);
        try (DevCluster cluster = new DevCluster(programs)) {
            for (Mode mode : modes) {
                Map<Victim, Kills> kills = new EnumMap<>(Victim.class);
                victims.forEach(victim -> kills.put(victim, new Kills(new LinkedHashSet<>(), new ArrayList<>())));
                if (mode == Mode.BOUNDED) {
                    killBounded(kills, programs, cluster);
                } else {
                    killFollowing(kills, programs, cluster);
                }
                kills.forEach((victim, its) -> table.append(format(
                        "| %s | %s | %s | %d | %s |\n",
                        mode, victim, String.join(", ", its.held()), runs, Report.spread(its.seconds()))));
            }
        }
        return table + format("""

                - Workers: %d. Scale: %s.
                - Bounded: until every lane has had a chunk acked that it first sent after the kill, or the result is published.
                - Following: until events that were sent after the kill, to every partition and shard, are all published.
                - Every result was right.
                """, workers, scale) + Report.machine(workerOptions);
    }

    private void killBounded(Map<Victim, Kills> kills, Programs programs, DevCluster cluster)
            throws IOException, InterruptedException {
        Path input = input(WORKLOAD, scale);
        long third = Files.size(input) / 3;
        Path expected = LocalRun.output(WORKLOAD, input, programs);
        for (int run = 0; run < runs; run++) {
            for (Map.Entry<Victim, Kills> kind : kills.entrySet()) {
                Path output = programs.fresh("output.csv");
                List<String> arguments = ProbedJob.arguments(programs.job(WORKLOAD.job), input, output);
                try (ProbedJob job = new ProbedJob(programs, cluster, workers, arguments)) {
                    Reading before = job.awaitReading(
                            reading -> reading.workers().size() >= workers && reading.sum(Probe.CHUNK_BYTES) > third);
                    long killed = kill(kind, before.workers(), cluster);
                    Thread.sleep(SETTLING_MILLIS);
                    if (Files.exists(output)) {
                        throw new BenchmarkFailure("the job ended before the kill. Raise --scale");
                    }
                    Reading stalled = job.read();
                    job.awaitReading(reading -> reading.hasFlowedSince(stalled) || Files.exists(output));
                    resumed(kind, killed);
                    job.finish();
                }
                LocalRun.requireSame(expected, "the job that lost a worker", output);
            }
        }
    }

    private void killFollowing(Map<Victim, Kills> kills, Programs programs, DevCluster cluster)
            throws IOException, InterruptedException {
        try (Broker broker = new Broker(programs);
                Sales sales = new Sales(programs, broker, 2 * workers);
                ProbedJob job = new ProbedJob(programs, cluster, workers, sales.arguments(programs.job(Sales.JOB)))) {
            sales.awaitNewEvents(job);
            for (int run = 0; run < runs; run++) {
                for (Map.Entry<Victim, Kills> kind : kills.entrySet()) {
                    // The backlog of the last kill is gone by then.
                    sales.awaitNewEvents(job);
                    List<Reading.Worker> living = job.read().workers().stream()
                            .filter(worker -> ProcessHandle.of(worker.pid()).isPresent())
                            .toList();
                    long killed = kill(kind, living, cluster);
                    sales.awaitNewEvents(job);
                    resumed(kind, killed);
                }
            }
            sales.check(job);
            job.stop();
        }
    }

    /** Returns when it did so, by {@link System#nanoTime}. */
    private long kill(Map.Entry<Victim, Kills> kind, List<Reading.Worker> living, DevCluster cluster) {
        Reading.Worker worker = kind.getKey().among(living);
        kind.getValue().held().addAll(Victim.heldBy(worker));
        workerOptions = worker.options();
        cluster.process(worker).destroyForcibly();
        return System.nanoTime();
    }

    private void resumed(Map.Entry<Victim, Kills> kind, long killed) {
        double seconds = (System.nanoTime() - killed) / 1e9;
        kind.getValue().seconds().add(seconds);
        progress(format("flow resumed %.2f s after the worker with %s was killed", seconds, kind.getKey()));
    }
}
