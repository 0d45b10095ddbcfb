package dev.stormfold.benchmarks.cluster;

import dev.stormfold.benchmarks.Programs;
import dev.stormfold.benchmarks.streams.Broker;
import dev.stormfold.benchmarks.streams.CsvOutput;
import dev.stormfold.benchmarks.streams.Event;
import dev.stormfold.benchmarks.streams.Input;
import dev.stormfold.benchmarks.streams.Oracle;
import dev.stormfold.benchmarks.streams.Output;
import dev.stormfold.benchmarks.streams.Traffic;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** A topic that gets events all the time, and the file to which {@code stores.yaml} publishes their totals. */
final class Sales implements AutoCloseable {
    static final String JOB = "stores";
    static final int RATE = 10_000;
    static final int STORES = 10_000;

    /** Enough that every partition and every shard of a small job has one. */
    private static final int MARKERS = 200;

    private final Oracle oracle = new Oracle(Duration.ZERO);
    private final Random random = new Random(1);
    private final Input input;
    private final Output output;
    private final Traffic traffic;
    private int markers;

    Sales(Programs programs, Broker broker, int partitions) throws IOException {
        input = new Input.Topic(broker, oracle, partitions);
        output = new CsvOutput.File(programs.fresh("stores.csv"));
        traffic = new Traffic(input, RATE, Long.MAX_VALUE, id -> "store" + id % STORES);
    }

    List<String> arguments(String jobFile) {
        return ProbedJob.arguments(jobFile, input.uri(), output.uri(), "--follow");
    }

    /** Sends events with new keys, and returns when all of them are published. */
    void awaitNewEvents(ProbedJob job) throws IOException, InterruptedException {
        job.awaitReading(reading -> reading.sum(Probe.CHUNKS) > 0);
        Set<String> stores = new HashSet<>();
        while (stores.size() < MARKERS) {
            String store = Output.MARKER + markers++;
            stores.add(store);
            input.send(Event.of(0, System.currentTimeMillis(), store, random));
        }
        input.flush();
        output.awaitMarkers(stores, job.client, oracle);
    }

    /** Ends the traffic, and fails unless the job then publishes the right total for every store. */
    void check(ProbedJob job) throws IOException, InterruptedException {
        traffic.close();
        output.awaitAgreement(job.client, oracle);
    }

    @Override
    public void close() throws IOException {
        traffic.close();
        input.close();
    }
}
