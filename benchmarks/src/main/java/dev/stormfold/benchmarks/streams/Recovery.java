package dev.stormfold.benchmarks.streams;

import static dev.stormfold.benchmarks.Report.format;
import static dev.stormfold.benchmarks.Report.median;

import dev.stormfold.benchmarks.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The time from restarting a killed job until it publishes an event that came while it was down. */
@Command(name = "recovery", description = "Times the return of a job with a million keys from kill -9.")
public final class Recovery extends StreamBenchmark {
    private static final String JOB = "stores";
    private static final int KEYS = 1_000_000;

    /** Where results go. The input is a topic if the output is, and otherwise a file. */
    enum Sink {
        FILE,
        SQLITE,
        KAFKA;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(names = "--outputs", split = ",", paramLabel = "NAME", description = "Of ${COMPLETION-CANDIDATES} (all).")
    Set<Sink> sinks = EnumSet.allOf(Sink.class);

    @Option(names = "--runs", paramLabel = "N", description = "Kills of each job (3).")
    int runs = 3;

    @Option(names = "--scale", paramLabel = "F", description = "Multiplies the million keys (1).")
    double scale = 1;

    @Override
    protected void checkOptions() {
        require(runs > 0 && scale >= 0.0001 && scale <= 10, "--runs must be 1 or more, and --scale from 0.0001 to 10");
    }

    @Override
    String measure(Programs programs, Broker broker) throws IOException, InterruptedException {
        int keys = (int) Math.round(KEYS * scale);
        StringBuilder table = new StringBuilder("""
                | Input | Output | Keys | Kills | Median s | Min-max s |
                |---|---|--:|--:|--:|--:|
                """);
        for (Sink sink : sinks) {
            Oracle oracle = new Oracle(Duration.ZERO);
            try (Input input = sink == Sink.KAFKA
                            ? new Input.Topic(broker, oracle)
                            : new Input.File(programs.fresh("sales.jsonl"), oracle);
                    Output output = output(sink, programs, broker)) {
                progress("loading " + keys + " keys, with results to " + sink);
                double[] seconds = killAndRestart(keys, input, output, programs);
                Arrays.sort(seconds);
                table.append(format(
                        "| %s | %s | %,d | %d | %.2f | %.2f-%.2f |\n",
                        sink == Sink.KAFKA ? Sink.KAFKA : Sink.FILE,
                        sink,
                        keys,
                        runs,
                        median(Arrays.stream(seconds)),
                        seconds[0],
                        seconds[runs - 1]));
            }
        }
        return table + """

                - A time runs from the start of the new process until an event that was sent after the kill is in the output.
                - After each restart, every result agreed with the oracle.
                """;
    }

    private static Output output(Sink sink, Programs programs, Broker broker) throws IOException {
        return switch (sink) {
            case FILE -> new CsvOutput.File(programs.fresh("results.csv"));
            case SQLITE -> new SqliteOutput(programs.fresh("results.db"), JOB);
            case KAFKA -> new TopicOutput(broker);
        };
    }

    private double[] killAndRestart(int keys, Input input, Output output, Programs programs)
            throws IOException, InterruptedException {
        long id = 0;
        for (; id < keys; id++) {
            send(input, id, store(id));
        }
        input.flush();

        double[] seconds = new double[runs];
        Path state = programs.fresh("state");
        String marker = "";
        for (int kills = 0; kills <= runs; kills++) {
            try (Child job = Child.stormfold(programs, JOB, input, output, state, true)) {
                if (kills > 0) {
                    output.awaitMarkers(Set.of(marker), job, input.oracle);
                    seconds[kills - 1] = job.secondsSinceStart();
                    progress(format("back after %.2f s", seconds[kills - 1]));
                }
                output.awaitAgreement(job, input.oracle);
                if (kills == runs) {
                    break;
                }
                // The kill falls somewhere in the second in which the job reads, saves and publishes these.
                for (int i = 0; i < keys / 20; i++) {
                    send(input, id++, store(random.nextInt(keys)));
                }
                input.flush();
                Thread.sleep(random.nextInt(1000));
                job.requireNoFailure();
            }
            marker = Output.MARKER + kills;
            send(input, id++, marker);
            input.flush();
        }
        return seconds;
    }

    private void send(Input input, long id, String store) throws IOException {
        input.send(Event.of(id, System.currentTimeMillis(), store, random));
    }
}
