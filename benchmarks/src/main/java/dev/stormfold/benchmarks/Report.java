package dev.stormfold.benchmarks;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The figures, as Markdown. */
final class Report {
    static final String TABLE_HEADER = """
            | Workload | Engine | Heap | Runs | Median s | Min-max s | Time ratio | Peak MiB | Memory ratio |
            |---|---|--:|--:|--:|--:|--:|--:|--:|
            """;

    private Report() {}

    static String method(double scale) throws IOException {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return format(
                """
                - Machine: %d cores (%s), %.0f GiB, %s
                - JVM: %s %s, with `%s` and the heap shown (which does not bound DuckDB's native memory)
                - Scale: %s. Times are of whole processes; memory is the highest resident size in any run.
                - A ratio is the engine's figure divided by Stormfold's.
                """,
                system.getAvailableProcessors(),
                processor(),
                system.getTotalMemorySize() / (double) (1 << 30),
                system.getName(),
                System.getProperty("java.vm.name"),
                Runtime.version(),
                Engine.COLLECTOR,
                scale);
    }

    static String rows(Workload workload, Map<Engine, List<Measurement>> measurements) {
        List<Measurement> baseline = measurements.get(Engine.STORMFOLD);
        StringBuilder rows = new StringBuilder();
        measurements.forEach((engine, runs) -> {
            double[] seconds = sortedSeconds(runs);
            rows.append(format(
                    "| %s | %s | %s | %d | %.2f | %.2f-%.2f | %s | %.0f | %s |\n",
                    workload,
                    engine,
                    engine.heap(workload),
                    runs.size(),
                    median(runs),
                    seconds[0],
                    seconds[seconds.length - 1],
                    baseline == null ? "-" : format("%.2fx", median(runs) / median(baseline)),
                    peak(runs),
                    baseline == null ? "-" : format("%.2fx", peak(runs) / peak(baseline))));
        });
        return rows.toString();
    }

    private static double[] sortedSeconds(List<Measurement> runs) {
        return runs.stream().mapToDouble(Measurement::seconds).sorted().toArray();
    }

    private static double median(List<Measurement> runs) {
        double[] seconds = sortedSeconds(runs);
        return (seconds[(seconds.length - 1) / 2] + seconds[seconds.length / 2]) / 2;
    }

    private static double peak(List<Measurement> runs) {
        return runs.stream().mapToDouble(Measurement::peakMebibytes).max().orElseThrow();
    }

    /** Returns the model where Linux names it, as it does on x86, or else the architecture. */
    private static String processor() throws IOException {
        Path cpuInfo = Path.of("/proc/cpuinfo");
        List<String> lines = Files.exists(cpuInfo) ? Files.readAllLines(cpuInfo) : List.of();
        return lines.stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of its own.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
