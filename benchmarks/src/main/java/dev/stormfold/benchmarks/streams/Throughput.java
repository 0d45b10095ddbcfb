package dev.stormfold.benchmarks.streams;

import static dev.stormfold.benchmarks.Report.format;
import static dev.stormfold.benchmarks.Report.median;

import dev.stormfold.benchmarks.Programs;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The same exactly-once job on each engine, from a loaded topic to a topic of results. */
@Command(name = "kafka", description = "Times windowed aggregation from Kafka to Kafka, exactly once, beside peers.")
public final class Throughput extends StreamBenchmark {
    private static final int EVENTS = 10_000_000;
    private static final int TINY = 100;
    private static final int EVENTS_PER_WINDOW = 100_000;
    private static final int DISORDER_MILLIS = 2_000;
    private static final long START = Instant.parse("2025-01-01T00:00:00Z").toEpochMilli();

    enum Engine {
        /** With {@code --follow} and {@code --state}. */
        STORMFOLD,
        /** With {@code --state}, to the end of the topic. */
        STORMFOLD_BOUNDED,
        KAFKA_STREAMS,
        JET,
        FLINK;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** The seconds that one engine took in one round. */
    record Times(double full, double tiny) {}

    @Option(names = "--engines", split = ",", paramLabel = "NAME", description = "Of ${COMPLETION-CANDIDATES} (all).")
    Set<Engine> engines = EnumSet.allOf(Engine.class);

    @Option(names = "--runs", paramLabel = "N", description = "Runs of each engine (3).")
    int runs = 3;

    @Option(names = "--scale", paramLabel = "F", description = "Multiplies the ten million events (1).")
    double scale = 1;

    @Override
    protected void checkOptions() {
        require(runs > 0 && scale >= 0.0001 && scale <= 40, "--runs must be 1 or more, and --scale from 0.0001 to 40");
    }

    @Override
    protected boolean runsStormfold() {
        return engines.contains(Engine.STORMFOLD) || engines.contains(Engine.STORMFOLD_BOUNDED);
    }

    @Override
    String measure(Programs programs, Broker broker) throws IOException, InterruptedException {
        long events = Math.round(EVENTS * scale);
        Map<Engine, List<Times>> times = new EnumMap<>(Engine.class);
        try (Input.Topic full = new Input.Topic(broker, new Oracle(WINDOW));
                Input.Topic tiny = new Input.Topic(broker, new Oracle(WINDOW))) {
            progress("loading " + events + " events");
            load(full, events);
            load(tiny, TINY);
            // Engines take turns, so that a busy spell on the machine falls on them all.
            for (int round = 0; round < runs; round++) {
                for (Engine engine : engines) {
                    // First, so that it also brings the engine's jars into the page cache.
                    double startUp = run(engine, tiny, programs, broker);
                    Times taken = new Times(run(engine, full, programs, broker), startUp);
                    times.computeIfAbsent(engine, key -> new ArrayList<>()).add(taken);
                    progress(format("%s: %.2f s, and %.2f s on the tiny topic", engine, taken.full(), taken.tiny()));
                }
            }
        }
        return table(times) + format("""

                - %,d events; tiny has %d. A time runs from the start of the process until the whole result is committed and read.
                - Net is the median less tiny's. A ratio is the engine's figure divided by Stormfold's.
                - In every run, the last value for each window and store agreed with the oracle.
                """, events, TINY);
    }

    private void load(Input.Topic topic, long events) throws IOException {
        long time = START;
        for (long id = 0; id < events; id++) {
            time = START + id * WINDOW.toMillis() / EVENTS_PER_WINDOW;
            topic.send(Event.of(id, time - random.nextInt(DISORDER_MILLIS), store(random.nextInt(STORES)), random));
        }
        for (int partition = 0; partition < Input.Topic.PARTITIONS; partition++) {
            topic.write(Event.of(events + partition, time + 2 * WINDOW.toMillis(), Oracle.CLOSING, random), partition);
        }
        topic.flush();
    }

    private static double run(Engine engine, Input.Topic input, Programs programs, Broker broker)
            throws IOException, InterruptedException {
        input.oracle.forgetResults();
        try (TopicOutput output = new TopicOutput(broker);
                Child job = start(engine, input, output, programs, broker)) {
            output.awaitAgreement(job, input.oracle);
            double seconds = job.secondsSinceStart();
            // A row that was right must not have been followed by one that is wrong.
            job.close();
            output.drain(job, input.oracle::accept);
            input.oracle.requireAgreement();
            return seconds;
        }
    }

    private static Child start(Engine engine, Input.Topic input, TopicOutput output, Programs programs, Broker broker)
            throws IOException {
        List<String> arguments = List.of(broker.address(), input.name, output.name);
        return switch (engine) {
            case STORMFOLD, STORMFOLD_BOUNDED ->
                Child.stormfold(programs, "sales", input, output, programs.fresh("state"), engine == Engine.STORMFOLD);
            case KAFKA_STREAMS ->
                new Child("Kafka Streams", programs.peer("kafka-streams", "KafkaStreamsPeer", arguments), programs);
            case JET -> new Child("Jet", programs.peer("jet-kafka", "JetKafkaPeer", arguments), programs);
            case FLINK -> new Child("Flink", programs.peer("flink", "FlinkPeer", arguments), programs);
        };
    }

    static String table(Map<Engine, List<Times>> times) {
        StringBuilder table = new StringBuilder("""
                | Engine | Runs | Median s | Min-max s | Ratio | Tiny s | Net s | Net ratio |
                |---|--:|--:|--:|--:|--:|--:|--:|
                """);
        List<Times> ours = times.get(Engine.STORMFOLD);
        Times baseline = ours == null ? new Times(0, 0) : medians(ours);
        times.forEach((engine, runs) -> {
            Times median = medians(runs);
            DoubleSummaryStatistics range =
                    runs.stream().mapToDouble(Times::full).summaryStatistics();
            double net = median.full() - median.tiny();
            table.append(format(
                    "| %s | %d | %.2f | %.2f-%.2f | %s | %.2f | %.2f | %s |\n",
                    engine,
                    runs.size(),
                    median.full(),
                    range.getMin(),
                    range.getMax(),
                    ratio(median.full(), baseline.full()),
                    median.tiny(),
                    net,
                    ratio(net, baseline.full() - baseline.tiny())));
        });
        return table.toString();
    }

    private static Times medians(List<Times> runs) {
        return new Times(
                median(runs.stream().mapToDouble(Times::full)),
                median(runs.stream().mapToDouble(Times::tiny)));
    }

    private static String ratio(double seconds, double baseline) {
        return seconds > 0 && baseline > 0 ? format("%.2fx", seconds / baseline) : "-";
    }
}
