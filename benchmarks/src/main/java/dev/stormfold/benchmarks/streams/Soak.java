package dev.stormfold.benchmarks.streams;

import static dev.stormfold.benchmarks.Report.format;

import dev.stormfold.benchmarks.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Whether a job's heap and state level off while new keys keep coming. */
@Command(name = "soak", description = "Samples the heap and state of a windowed job whose keys are ever new.")
public final class Soak extends StreamBenchmark {
    /** As in {@code soak.yaml}. */
    private static final Duration SHORT_WINDOW = Duration.ofSeconds(10);

    private static final int EVENTS_PER_KEY = 5;
    private static final int SAMPLES = 12;
    private static final long STATE_SAMPLING_NANOS = 250_000_000;
    private static final double MEBIBYTE = 1 << 20;

    /** In MiB. State swells and shrinks with each snapshot, so its figure is the most since the last sample. */
    private record Sample(double heap, double state) {}

    @Option(names = "--seconds", paramLabel = "N", description = "How long to run (600).")
    int seconds = 600;

    @Option(names = "--rate", paramLabel = "N", description = "Events a second, five to a key (20000).")
    int rate = 20_000;

    @Override
    protected void checkOptions() {
        require(seconds >= SAMPLES && rate > 0, "--seconds must be " + SAMPLES + " or more, and --rate 1 or more");
    }

    @Override
    String measure(Programs programs, Broker broker) throws IOException, InterruptedException {
        StringBuilder table = new StringBuilder("""
                | Second | Keys so far | Live heap MiB | State MiB |
                |--:|--:|--:|--:|
                """);
        List<Sample> samples = new ArrayList<>();
        Oracle oracle = new Oracle(SHORT_WINDOW);
        Path state = programs.fresh("state");
        try (Input input = new Input.Topic(broker, oracle);
                Output output = new TopicOutput(broker);
                Child job = Child.stormfold(programs, "soak", input, output, state, true)) {
            input.send(Event.of(0, System.currentTimeMillis(), Output.MARKER, random));
            output.awaitAgreement(job, oracle);

            long events = (long) seconds * rate;
            try (Traffic traffic = new Traffic(input, rate, events, id -> store(id / EVENTS_PER_KEY))) {
                for (int number = 1; number <= SAMPLES; number++) {
                    long sent = events * number / SAMPLES;
                    long most = 0;
                    do {
                        job.requireNoFailure();
                        long start = System.nanoTime();
                        while (System.nanoTime() - start < STATE_SAMPLING_NANOS) {
                            output.poll(job, oracle::accept);
                        }
                        most = Math.max(most, size(state.toFile()));
                    } while (traffic.nanosSinceDue(sent) < 0 || (number == SAMPLES && !traffic.isDone()));

                    Sample sample = new Sample(liveHeap(job) / MEBIBYTE, most / MEBIBYTE);
                    samples.add(sample);
                    String row = format(
                            "| %d | %,d | %.1f | %.1f |",
                            sent / rate, sent / EVENTS_PER_KEY, sample.heap(), sample.state());
                    table.append(row).append('\n');
                    progress(row);
                }
            }
            output.awaitAgreement(job, oracle);
        }
        return table
                + format(
                        """

                - %,d events a second from topic to topic, in windows of %d s. Every result agreed with the oracle at the end.
                - From the highest sample of the middle third to that of the last: heap %+.0f%%, state %+.0f%%.
                """,
                        rate, SHORT_WINDOW.toSeconds(), growth(samples, Sample::heap), growth(samples, Sample::state));
    }

    private static double growth(List<Sample> samples, ToDoubleFunction<Sample> figure) {
        int third = SAMPLES / 3;
        double middle = samples.subList(third, 2 * third).stream()
                .mapToDouble(figure)
                .max()
                .orElseThrow();
        double last = samples.subList(2 * third, SAMPLES).stream()
                .mapToDouble(figure)
                .max()
                .orElseThrow();
        return 100 * (last / middle - 1);
    }

    /** A histogram of classes follows a full collection, and ends with {@code Total OBJECTS BYTES}. */
    private static long liveHeap(Child job) throws IOException {
        Process jcmd = new ProcessBuilder(Programs.tool("jcmd"), Long.toString(job.pid()), "GC.class_histogram")
                .redirectErrorStream(true)
                .start();
        List<String> lines = jcmd.inputReader().lines().toList();
        for (String line : lines) {
            if (line.startsWith("Total")) {
                return Long.parseLong(line.substring(line.lastIndexOf(' ') + 1));
            }
        }
        throw job.failure("jcmd gave no size of the heap: " + lines);
    }

    /** Uses {@link File}, to which a file that the job has just deleted is empty, and no error. */
    private static long size(File file) {
        File[] children = file.listFiles();
        if (children == null) {
            return file.length();
        }
        long size = 0;
        for (File child : children) {
            size += size(child);
        }
        return size;
    }
}
