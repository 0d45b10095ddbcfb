package dev.stormfold.benchmarks;

import dev.stormfold.benchmarks.Engine.Folders;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The command behind {@code benchmarks/run}. Progress goes to stderr and the report to stdout. */
@Command(
        name = "benchmarks/run",
        description = "Times Stormfold and its peers as whole processes, and checks that their results agree.",
        sortOptions = false)
public final class Benchmark implements Callable<Integer> {
    @Option(names = "--workloads", split = ",", paramLabel = "NAME", description = "Of ${COMPLETION-CANDIDATES} (all).")
    Set<Workload> workloads = EnumSet.allOf(Workload.class);

    @Option(names = "--engines", split = ",", paramLabel = "NAME", description = "Of ${COMPLETION-CANDIDATES} (all).")
    Set<Engine> engines = EnumSet.allOf(Engine.class);

    @Option(names = "--runs", paramLabel = "N", description = "Runs of each engine (5); 0 only generates the data.")
    int runs = 5;

    @Option(names = "--storm-runs", paramLabel = "N", description = "Runs of tuple-per-record Storm, the slowest (1).")
    int stormRuns = 1;

    @Option(names = "--scale", paramLabel = "F", description = "Multiplies the number of words and rows (1).")
    double scale = 1;

    @Option(names = "--data", paramLabel = "DIR", description = "Keeps the generated data (benchmarks/target/data).")
    Path data;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec spec;

    private final Path root;
    private final Path build;

    Benchmark(Path root, Path build) {
        this.root = root;
        this.build = build;
        this.data = root.resolve("benchmarks/target/data");
    }

    public static void main(String[] args) {
        Path root = Path.of(System.getProperty("stormfold.root"));
        System.exit(new CommandLine(new Benchmark(root, root.resolve("benchmarks/target/quick"))).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (runs < 0 || stormRuns < 1 || !(scale > 0 && scale <= 40)) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--runs must be 0 or more, --storm-runs 1 or more, and --scale above 0 and at most 40");
        }
        for (Workload workload : workloads) {
            progress().println(workload + " reads " + input(workload));
        }
        if (runs == 0) {
            return 0;
        }

        Folders folders = new Folders(root, build, Files.createTempDirectory("stormfold-benchmark"));
        try {
            PrintWriter out = spec.commandLine().getOut();
            out.print(measureAll(folders));
            out.flush();
            return 0;
        } catch (BenchmarkFailure e) {
            progress().println(e.getMessage());
            return 1;
        } finally {
            try (Stream<Path> files = Files.walk(folders.scratch())) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
    }

    private String measureAll(Folders folders) throws IOException, InterruptedException {
        // Untimed: the launcher's first call may build, and every engine's jars come into the page cache.
        for (Engine engine : engines) {
            progress().println("warming up " + engine);
            run(engine, Workload.TINY, folders);
        }
        StringBuilder table = new StringBuilder(Report.TABLE_HEADER);
        for (Workload workload : workloads) {
            table.append(Report.rows(workload, measure(workload, folders)));
        }
        String check = engines.size() > 1
                ? "- Every run of every engine gave the same result.\n"
                : "- With one engine, results were not checked against another's.\n";
        return table + "\n" + Report.method(scale) + check;
    }

    /** Engines take turns, so that a busy spell on the machine falls on them all. */
    private Map<Engine, List<Measurement>> measure(Workload workload, Folders folders)
            throws IOException, InterruptedException {
        // Read once, so that the first engine does not pay for the disk.
        Files.copy(input(workload), OutputStream.nullOutputStream());

        Map<Engine, List<Measurement>> measurements = new EnumMap<>(Engine.class);
        Result expected = null;
        for (int round = 0; round < Math.max(runs, stormRuns); round++) {
            for (Engine engine : engines) {
                if (round >= (engine.isStorm() ? stormRuns : runs)) {
                    continue;
                }
                Measurement taken = run(engine, workload, folders);
                measurements.computeIfAbsent(engine, key -> new ArrayList<>()).add(taken);

                String source = engine + " on " + workload;
                Result result = Result.read(source, output(folders));
                progress().printf(Locale.ROOT, "%s: %.2f s, %d rows%n", source, taken.seconds(), result.rows());
                if (expected == null) {
                    expected = result;
                } else {
                    result.requireSameAs(expected);
                }
            }
        }
        return measurements;
    }

    private Measurement run(Engine engine, Workload workload, Folders folders)
            throws IOException, InterruptedException {
        // An engine that writes nothing must not pass with the last one's output.
        Files.deleteIfExists(output(folders));
        return Measurement.of(engine.process(workload, input(workload), output(folders), folders), folders.scratch());
    }

    private Path input(Workload workload) throws IOException {
        return workload.input(data.toAbsolutePath(), scale);
    }

    private static Path output(Folders folders) {
        return folders.scratch().resolve("output.csv");
    }

    private PrintWriter progress() {
        return spec.commandLine().getErr();
    }
}
