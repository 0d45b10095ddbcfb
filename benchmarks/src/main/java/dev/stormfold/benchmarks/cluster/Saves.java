package dev.stormfold.benchmarks.cluster;

import dev.stormfold.benchmarks.BenchmarkFailure;
import dev.stormfold.core.state.DirectoryStore;
import dev.stormfold.core.state.Journal;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Saves 4 KiB at a time to a journal, as a shard does, and prints the microseconds of processor time that one took. */
public final class Saves {
    private static final List<byte[]> RECORDS = List.of(new byte[4 << 10]);

    /** A snapshot deletes the files before it, which is part of what they cost. */
    private static final int SAVES_PER_SNAPSHOT = 100;

    private Saves() {}

    /** The arguments are an empty directory, and the seconds of the warm-up and of the measurement. */
    public static void main(String[] args) throws IOException {
        DirectoryStore store = new DirectoryStore(Path.of(args[0]));
        Journal.start(store);
        Journal journal = new Journal(store);
        journal.load();
        Duration time = Duration.ofSeconds(Long.parseLong(args[1]));

        saveFor(time, journal);
        Duration before = processorTime();
        long saves = saveFor(time, journal);
        System.out.println(processorTime().minus(before).toNanos() / 1e3 / saves);
    }

    private static long saveFor(Duration time, Journal journal) {
        long saves = 0;
        for (long start = System.nanoTime(); System.nanoTime() - start < time.toNanos(); ) {
            if (!journal.save(RECORDS, ++saves % SAVES_PER_SNAPSHOT == 0)) {
                throw new BenchmarkFailure("a save was refused");
            }
        }
        return saves;
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
