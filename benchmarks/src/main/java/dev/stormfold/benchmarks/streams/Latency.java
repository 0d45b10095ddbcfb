package dev.stormfold.benchmarks.streams;

import static dev.stormfold.benchmarks.Report.format;

import dev.stormfold.benchmarks.Programs;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The time from when each event is due to be sent until a result that includes it is read. */
@Command(name = "latency", description = "Measures the time from an event to its result, with refresh: 100ms.")
public final class Latency extends StreamBenchmark {
    enum Sink {
        KAFKA,
        STDOUT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(names = "--outputs", split = ",", paramLabel = "NAME", description = "Of ${COMPLETION-CANDIDATES} (all).")
    Set<Sink> sinks = EnumSet.allOf(Sink.class);

    @Option(names = "--runs", paramLabel = "N", description = "Runs for each output (1).")
    int runs = 1;

    @Option(names = "--rate", paramLabel = "N", description = "Events a second (100000).")
    int rate = 100_000;

    @Option(names = "--seconds", paramLabel = "N", description = "How long to measure (20).")
    int seconds = 20;

    @Option(names = "--warm-up", paramLabel = "N", description = "Seconds of events before those, left out (15).")
    int warmUp = 15;

    @Override
    protected void checkOptions() {
        require(
                runs > 0 && rate > 0 && seconds > 0 && warmUp >= 0,
                "--runs, --rate and --seconds must be 1 or more, and --warm-up 0 or more");
        require(((long) warmUp + seconds) * rate <= 200_000_000, "a run may have 200 million events at most");
    }

    @Override
    String measure(Programs programs, Broker broker) throws IOException, InterruptedException {
        StringBuilder table = new StringBuilder("""
                | Output | Run | Events | p50 ms | p99 ms | Max ms |
                |---|--:|--:|--:|--:|--:|
                """);
        for (int run = 1; run <= runs; run++) {
            for (Sink sink : sinks) {
                progress("sending events, with results to " + sink);
                double[] millis = run(sink, programs, broker).quantiles(warmUp * rate, 0.5, 0.99, 1);
                table.append(format(
                        "| %s | %d | %,d | %.0f | %.0f | %.0f |\n",
                        sink, run, seconds * rate, millis[0], millis[1], millis[2]));
            }
        }
        return table + format("""

                - %,d events a second through Kafka, for %d s after a warm-up of %d s. Each is timed from when it was due to be sent.
                - Every result agreed with the oracle at the end.
                """, rate, seconds, warmUp);
    }

    private Delays run(Sink sink, Programs programs, Broker broker) throws IOException, InterruptedException {
        Oracle oracle = new Oracle(WINDOW);
        try (Input input = new Input.Topic(broker, oracle);
                Output output = sink == Sink.KAFKA ? new TopicOutput(broker) : new CsvOutput.Pipe();
                Child job = Child.stormfold(programs, "sales-100ms", input, output, programs.fresh("state"), true)) {
            input.send(Event.of(0, System.currentTimeMillis(), Output.MARKER, random));
            output.awaitAgreement(job, oracle);

            int events = (warmUp + seconds) * rate;
            Delays delays = new Delays(STORES, events);
            try (Traffic traffic = new Traffic(input, rate, events, id -> store(id % STORES))) {
                Consumer<Row> timer = row -> {
                    long gained = oracle.accept(row);
                    if (gained > 0) {
                        delays.record(storeNumber(row.store()), gained, traffic::nanosSinceDue);
                    }
                };
                while (!traffic.isDone()) {
                    job.requireNoFailure();
                    output.poll(job, timer);
                }
                output.awaitAgreement(job, oracle, timer);
            }
            return delays;
        }
    }
}
