package dev.stormfold.benchmarks.streams;

import static dev.stormfold.benchmarks.Report.format;

import dev.stormfold.benchmarks.Programs;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What a job costs while nothing arrives. The jobs wait side by side, since each is charged only its own time. */
@Command(name = "idle", description = "Measures the processor time of following jobs that have nothing to read.")
public final class Idle extends StreamBenchmark {
    private record Waiting(String cells, Input input, Output output, Child job) {}

    @Option(names = "--runs", paramLabel = "N", description = "Periods to measure, one after another (1).")
    int runs = 1;

    @Option(names = "--seconds", paramLabel = "N", description = "The length of a period (30).")
    int seconds = 30;

    @Option(names = "--warm-up", paramLabel = "N", description = "Idle seconds before the first period (15).")
    int warmUp = 15;

    @Override
    protected void checkOptions() {
        require(
                runs > 0 && seconds > 0 && warmUp >= 0,
                "--runs and --seconds must be 1 or more, and --warm-up 0 or more");
    }

    @Override
    String measure(Programs programs, Broker broker) throws IOException, InterruptedException {
        List<Waiting> jobs = new ArrayList<>();
        try {
            for (boolean topic : List.of(false, true)) {
                for (boolean quick : List.of(false, true)) {
                    jobs.add(start(topic, quick, programs, broker));
                    prove(jobs.get(jobs.size() - 1));
                }
            }
            progress("waiting");
            Thread.sleep(warmUp * 1000L);
            StringBuilder table = new StringBuilder("""
                    | Input and output | Refresh | Run | Processor s | Share of a core |
                    |---|--:|--:|--:|--:|
                    """);
            for (int run = 1; run <= runs; run++) {
                table.append(period(run, jobs));
            }
            for (Waiting waiting : jobs) {
                prove(waiting);
            }
            return table + format("""

                    - User and system time of the whole process, over %d s that began %d s or more after its last result.
                    - Each job published the right results for new events both before and afterwards.
                    """, seconds, warmUp);
        } finally {
            for (Waiting waiting : jobs) {
                waiting.job().close();
                waiting.output().close();
                waiting.input().close();
            }
        }
    }

    private static Waiting start(boolean topic, boolean quick, Programs programs, Broker broker) throws IOException {
        String job = quick ? "sales-100ms" : "sales";
        String name = job + (topic ? "-topic" : "-file");
        Oracle oracle = new Oracle(WINDOW);
        Input input = topic ? new Input.Topic(broker, oracle) : new Input.File(programs.fresh(name + ".jsonl"), oracle);
        Output output = topic ? new TopicOutput(broker) : new CsvOutput.Pipe();
        return new Waiting(
                (topic ? "topic to topic" : "file to stdout") + " | " + (quick ? "100ms" : "1s"),
                input,
                output,
                Child.stormfold(programs, job, input, output, programs.fresh(name), true));
    }

    /** A job that had stopped reading would be cheap too. */
    private void prove(Waiting waiting) throws IOException, InterruptedException {
        for (int id = 0; id < STORES; id++) {
            waiting.input().send(Event.of(id, System.currentTimeMillis(), store(id), random));
        }
        waiting.input().flush();
        waiting.output().awaitAgreement(waiting.job(), waiting.input().oracle);
    }

    private String period(int run, List<Waiting> jobs) throws IOException, InterruptedException {
        List<Duration> before = processorTimes(jobs);
        long start = System.nanoTime();
        Thread.sleep(seconds * 1000L);
        List<Duration> after = processorTimes(jobs);
        long elapsed = System.nanoTime() - start;

        StringBuilder rows = new StringBuilder();
        for (int i = 0; i < jobs.size(); i++) {
            long used = after.get(i).minus(before.get(i)).toNanos();
            rows.append(format(
                    "| %s | %d | %.2f | %.1f%% |\n", jobs.get(i).cells(), run, used / 1e9, 100.0 * used / elapsed));
        }
        return rows.toString();
    }

    private static List<Duration> processorTimes(List<Waiting> jobs) throws IOException {
        List<Duration> times = new ArrayList<>();
        for (Waiting waiting : jobs) {
            times.add(waiting.job().processorTime());
        }
        return times;
    }
}
