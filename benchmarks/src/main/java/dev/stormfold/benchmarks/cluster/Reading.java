package dev.stormfold.benchmarks.cluster;

import dev.stormfold.benchmarks.BenchmarkFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What the {@link Probe}s of a job have counted so far, and how often it has saved.
 *
 * @param workers each process that has been a worker of the job, dead ones too
 * @param nanos when it was taken
 */
record Reading(List<Worker> workers, int lanes, int shards, long saves, long nanos) {
    record Worker(long pid, String options, Map<String, Long> counts) {
        boolean holds(String component) {
            return counts.containsKey(Probe.TASKS + component);
        }
    }

    static Reading of(Path probes, Path state) throws IOException {
        List<Worker> workers = new ArrayList<>();
        for (Path file : numbered(probes)) {
            List<String> lines = Files.readAllLines(file);
            Map<String, Long> counts = new HashMap<>();
            for (String line : lines.subList(1, lines.size())) {
                int gap = line.lastIndexOf(' ');
                counts.put(line.substring(0, gap), Long.valueOf(line.substring(gap + 1)));
            }
            workers.add(new Worker(number(file), lines.get(0).strip(), counts));
        }
        // Each save is the next numbered file of its journal, and the highest is never deleted.
        long saves = 0;
        for (Path journal : list(state, "input-.*|stage-.*|sink")) {
            saves += numbered(journal).stream().mapToLong(Reading::number).max().orElse(0);
        }
        return new Reading(
                workers,
                list(state, "input-[0-9]+-lane-[0-9]+").size(),
                list(state, "stage-.*").size(),
                saves,
                System.nanoTime());
    }

    long sum(String name) {
        return each(name).sum();
    }

    long highest(String name) {
        return each(name).max().orElse(0);
    }

    /** In milliseconds since 1970. */
    long firstTuple() {
        return each(Probe.FIRST_TUPLE).min().orElseThrow(() -> new BenchmarkFailure("no tuple was seen"));
    }

    long tasks() {
        return workers.stream()
                .flatMap(worker -> worker.counts.entrySet().stream())
                .filter(count -> count.getKey().startsWith(Probe.TASKS)
                        && !count.getKey().endsWith("__system"))
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    /** Whether every lane has had a chunk acked that it had not yet sent at the earlier reading. */
    boolean hasFlowedSince(Reading earlier) {
        return IntStream.range(0, lanes)
                .allMatch(lane -> highest(Probe.SETTLED + lane) > earlier.highest(Probe.SENT + lane));
    }

    private LongStream each(String name) {
        return workers.stream()
                .map(worker -> worker.counts.get(name))
                .filter(Objects::nonNull)
                .mapToLong(Long::longValue);
    }

    private static long number(Path file) {
        return Long.parseLong(String.valueOf(file.getFileName()));
    }

    private static List<Path> numbered(Path directory) throws IOException {
        return list(directory, "[0-9]+");
    }

    private static List<Path> list(Path directory, String names) throws IOException {
        if (!Files.exists(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches(names))
                    .sorted()
                    .toList();
        }
    }
}
