package dev.stormfold.benchmarks.cluster;

import static dev.stormfold.benchmarks.Report.format;

import dev.stormfold.benchmarks.BenchmarkFailure;
import dev.stormfold.benchmarks.Programs;
import dev.stormfold.benchmarks.Report;
import dev.stormfold.benchmarks.Subcommand;
import dev.stormfold.benchmarks.Workload;
import dev.stormfold.benchmarks.streams.Child;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.spi.ToolProvider;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Stormfold on one worker and on two, beside tuple-per-record Storm on two, all on one real cluster. */
@Command(
        name = "cluster",
        description =
                "Times jobs on a real cluster, beside tuple-per-record Storm. benchmarks/cluster is short for it.",
        subcommands = {ClusterRecovery.class, Scaling.class, Costs.class})
public final class ClusterThroughput extends Subcommand {
    private static final Duration PEER_LIMIT = Duration.ofMinutes(30);

    enum Engine {
        STORMFOLD_1,
        STORMFOLD_2,
        STORM_2;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    @Option(names = "--workloads", split = ",", paramLabel = "NAME", description = "Of words, products, marks (all).")
    Set<Workload> workloads = EnumSet.of(Workload.WORDS, Workload.PRODUCTS, Workload.MARKS);

    @Option(
            names = "--engines",
            split = ",",
            paramLabel = "NAME",
            description = "Of ${COMPLETION-CANDIDATES} (all), by their workers.")
    Set<Engine> engines = EnumSet.allOf(Engine.class);

    @Option(names = "--runs", paramLabel = "N", description = "Runs of Stormfold (1).")
    int runs = 1;

    @Option(names = "--storm-runs", paramLabel = "N", description = "Runs of tuple-per-record Storm (1).")
    int stormRuns = 1;

    @Option(
            names = "--scale",
            paramLabel = "F",
            description = "Multiplies the number of words and rows, for all engines (1).")
    double scale = 1;

    @Option(names = "--conf", paramLabel = "KEY=VALUE", description = "A setting of Stormfold's topology.")
    List<String> settings = new ArrayList<>();

    @Option(names = "--storm-conf", paramLabel = "KEY=JSON", description = "A setting of Storm's topology.")
    List<String> stormSettings = new ArrayList<>();

    /** The JVM options that Stormfold's two workers were last seen with, which are then the peer's. */
    private String workerOptions = "";

    @Override
    protected void checkOptions() {
        require(
                runs > 0 && stormRuns > 0 && scale > 0 && scale <= 40,
                "--runs and --storm-runs must be 1 or more, and --scale above 0 and at most 40");
    }

    @Override
    protected String measure(Programs programs) throws IOException, InterruptedException {
        StringBuilder table = new StringBuilder("""
                | Workload | Engine | Runs | Median s | Min-max s | Time ratio |
                |---|---|--:|--:|--:|--:|
                """);
        StringBuilder ratios = new StringBuilder();
        try (DevCluster cluster = new DevCluster(programs)) {
            if (!engines.contains(Engine.STORMFOLD_2)) {
                stormfold(2, Workload.TINY, programs.fresh("output.csv"), programs, cluster);
            }
            for (Workload workload : workloads) {
                Map<Engine, List<Double>> times = measure(workload, programs, cluster);
                table.append(rows(workload, times));
                ratios.append(ratios(workload, times));
            }
        }
        return table + "\n" + ratios + Report.machine(workerOptions) + format("""
                - Scale: %s, for every engine. Those JVM options are of the two workers, Stormfold's and Storm's alike.
                - A time runs from the first tuple to Storm's last ack, or to Stormfold's published result.
                - Every result was the same as that of a local run.
                """, scale);
    }

    /** Engines take turns, so that a busy spell on the machine falls on them all. */
    private Map<Engine, List<Double>> measure(Workload workload, Programs programs, DevCluster cluster)
            throws IOException, InterruptedException {
        Path expected = LocalRun.output(workload, input(workload, scale), programs);
        Map<Engine, List<Double>> times = new EnumMap<>(Engine.class);
        for (int round = 0; round < Math.max(runs, stormRuns); round++) {
            for (Engine engine : EnumSet.copyOf(engines)) {
                if (round >= (engine == Engine.STORM_2 ? stormRuns : runs)) {
                    continue;
                }
                Path output = programs.fresh("output.csv");
                double seconds = engine == Engine.STORM_2
                        ? storm(workload, output, programs, cluster)
                        : stormfold(engine == Engine.STORMFOLD_1 ? 1 : 2, workload, output, programs, cluster);
                String source = engine + " on " + workload;
                progress(format("%s: %.2f s", source, seconds));
                LocalRun.requireSame(expected, source, output);
                times.computeIfAbsent(engine, any -> new ArrayList<>()).add(seconds);
            }
        }
        return times;
    }

    private double stormfold(int workers, Workload workload, Path output, Programs programs, DevCluster cluster)
            throws IOException, InterruptedException {
        List<String> arguments = ProbedJob.arguments(programs.job(workload.job), input(workload, scale), output);
        settings.forEach(setting -> arguments.addAll(List.of("--conf", setting)));
        try (ProbedJob job = new ProbedJob(programs, cluster, workers, arguments)) {
            long published = job.awaitFile(output);
            Reading reading = job.finish();
            if (reading.workers().size() != workers) {
                throw job.client.failure("it had " + reading.workers().size() + " workers, not " + workers);
            }
            if (workers == 2) {
                workerOptions = reading.workers().get(0).options();
            }
            return (published - reading.firstTuple()) / 1e3;
        }
    }

    private double storm(Workload workload, Path output, Programs programs, DevCluster cluster)
            throws IOException, InterruptedException {
        String[] nimbus = cluster.nimbus().split(":", -1);
        List<String> options = new ArrayList<>(List.of(
                "nimbus.seeds=[\"" + nimbus[0] + "\"]",
                "nimbus.thrift.port=" + nimbus[1],
                "topology.worker.childopts=\"" + workerOptions + "\""));
        options.addAll(stormSettings);
        options.replaceAll(option -> URLEncoder.encode(option, StandardCharsets.UTF_8));
        ProcessBuilder submit = programs.peer(
                "storm",
                "StormClusterPeer",
                List.of(workload.job, input(workload, scale).toString(), output.toString()));
        submit.command()
                .addAll(1, List.of("-Dstorm.jar=" + peerJar(programs), "-Dstorm.options=" + String.join(",", options)));
        cluster.awaitIdle();
        try (Child peer = new Child("Storm on " + workload, submit, programs)) {
            peer.await(PEER_LIMIT);
            return Long.parseLong(peer.stdout().readLine()) / 1e3;
        }
    }

    private static Path peerJar(Programs programs) throws IOException {
        Path jar = programs.fresh("peer.jar");
        String classes = programs.build().resolve("classes").toString();
        String[] arguments = {"--create", "--file", jar.toString(), "-C", classes, "dev/stormfold/benchmarks/peers"};
        if (ToolProvider.findFirst("jar").orElseThrow().run(System.err, System.err, arguments) != 0) {
            throw new BenchmarkFailure("the peer's jar could not be made");
        }
        return jar;
    }

    static String rows(Workload workload, Map<Engine, List<Double>> times) {
        List<Double> baseline = times.get(Engine.STORMFOLD_2);
        StringBuilder rows = new StringBuilder();
        times.forEach((engine, seconds) -> rows.append(format(
                "| %s | %s | %d | %s | %s |\n",
                workload,
                engine,
                seconds.size(),
                Report.spread(seconds),
                baseline == null ? "-" : format("%.2fx", median(seconds) / median(baseline)))));
        return rows.toString();
    }

    static String ratios(Workload workload, Map<Engine, List<Double>> times) {
        List<Double> one = times.get(Engine.STORMFOLD_1);
        List<Double> two = times.get(Engine.STORMFOLD_2);
        List<Double> storm = times.get(Engine.STORM_2);
        String ratios = "";
        if (two != null && one != null) {
            ratios += format(
                    "- %s: two workers have %.0f%% of one's throughput.\n", workload, 100 * median(one) / median(two));
        }
        if (two != null && storm != null) {
            ratios +=
                    format("- %s: two workers have %.2fx Storm's throughput.\n", workload, median(storm) / median(two));
        }
        return ratios;
    }

    private static double median(List<Double> seconds) {
        return Report.median(seconds.stream().mapToDouble(figure -> figure));
    }
}
