package dev.stormfold.benchmarks.cluster;

import static dev.stormfold.benchmarks.Report.format;

import dev.stormfold.benchmarks.Programs;
import dev.stormfold.benchmarks.Report;
import dev.stormfold.benchmarks.Subcommand;
import dev.stormfold.benchmarks.streams.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The processor time of one save and of one message, by which counts become an estimate for a larger cluster. */
@Command(name = "costs", description = "Measures the processor time of one save and of one message.")
final class Costs extends Subcommand {
    @Option(names = "--workers", split = ",", paramLabel = "N", description = "Numbers of workers (1,2).")
    List<Integer> workerCounts = List.of(1, 2);

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "The warm-up of each part, and then its measurement (15).")
    int seconds = 15;

    private String workerOptions = "";

    @Override
    protected void checkOptions() {
        require(
                seconds > 0 && workerCounts.stream().allMatch(workers -> workers > 0),
                "--workers and --seconds must be 1 or more");
    }

    @Override
    protected String measure(Programs programs) throws IOException, InterruptedException {
        double save = microsOfASave(programs);
        StringBuilder table = new StringBuilder(format("""
                | What | Microseconds | A second | Across workers | Saves a second |
                |---|--:|--:|--:|--:|
                | A save | %.0f | | | |
                """, save));
        try (DevCluster cluster = new DevCluster(programs)) {
            for (int workers : workerCounts) {
                table.append(messages(workers, save, programs, cluster));
            }
        }
        return table + """

                - Times are user and system time, on all threads.
                - A message's is that of workers that do nothing but send, log and ack empty partials, less that of their saves.
                """ + Report.machine(workerOptions);
    }

    private double microsOfASave(Programs programs) throws IOException, InterruptedException {
        List<String> arguments =
                List.of(Files.createDirectory(programs.fresh("journal")).toString(), Integer.toString(seconds));
        ProcessBuilder command = programs.besideStormfold("1g", Costs.class.getPackageName() + ".Saves", arguments);
        try (Child saves = new Child("the saves", command, programs)) {
            saves.await(Duration.ofSeconds(2L * seconds).plusMinutes(1));
            return Double.parseDouble(saves.stdout().readLine());
        }
    }

    private String messages(int workers, double save, Programs programs, DevCluster cluster)
            throws IOException, InterruptedException {
        List<String> arguments = List.of(
                programs.job("empty"), "--output", programs.fresh("output.csv").toString());
        try (ProbedJob job = new ProbedJob(programs, cluster, workers, arguments)) {
            job.awaitReading(reading -> reading.workers().size() >= workers && reading.sum(Probe.CHUNKS) > 0);
            Thread.sleep(1000L * seconds);
            Reading start = job.read();
            double micros = -processorMicros(start, cluster);
            Thread.sleep(1000L * seconds);
            Interval span = new Interval(start, job.read());
            micros += processorMicros(start, cluster);
            job.stop();

            workerOptions = start.workers().get(0).options();
            long messages = span.count(Probe.MESSAGES);
            return format(
                    "| A message, with %d worker%s | %.1f | %,.0f | %.0f%% | %,.0f |\n",
                    workers,
                    workers == 1 ? "" : "s",
                    (micros - save * span.saves()) / messages,
                    messages / span.seconds(),
                    100.0 * span.count(Probe.CROSSING_MESSAGES) / messages,
                    span.saves() / span.seconds());
        }
    }

    private static double processorMicros(Reading reading, DevCluster cluster) {
        return reading.workers().stream()
                .mapToDouble(worker -> processorMicros(cluster.process(worker)))
                .sum();
    }

    private static double processorMicros(ProcessHandle process) {
        return process.info().totalCpuDuration().orElseThrow().toNanos() / 1e3;
    }
}
