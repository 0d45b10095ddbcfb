package dev.stormfold.topologies.testing;

import static dev.stormfold.topologies.Reducers.count;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.lane.Message;
import dev.stormfold.core.plan.Shape;
import dev.stormfold.core.run.Tuning;
import dev.stormfold.topologies.Job;
import dev.stormfold.topologies.Keyed;
import dev.stormfold.topologies.Sources;
import dev.stormfold.topologies.wiring.Wiring;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must not grow with the cluster, counted in the messages themselves. */
class ScalingTest {
    /** Sees what the tasks of one component send. */
    private static final class Tap extends Faults {
        private final String component;
        private final Consumer<List<Object>> listener;

        Tap(Random random, String component, Consumer<List<Object>> listener) {
            super(random, false);
            this.component = component;
            this.listener = listener;
        }

        @Override
        List<Object> arriving(String from, List<Object> sent) {
            if (from.equals(component) && sent.size() >= Message.FIELDS.size()) {
                listener.accept(sent);
            }
            return sent;
        }
    }

    private static JobDriver tapping(String component, Consumer<List<Object>> listener) {
        return JobDriver.with(0, random -> new Tap(random, component, listener));
    }

    @Test
    void aHotKeyGivesItsShardNoMoreToDoThanAnyOther() {
        long[] bytes = new long[8];
        List<Keyed<Long, Long>> counts = tapping(
                        "map",
                        sent -> bytes[(Integer) sent.get(Message.FIELDS.size())] +=
                                Message.fromValues(sent).bytes())
                .collect(Job.read(Sources.counter(200_000))
                        .map(n -> n % 10 == 0 ? n : 1)
                        .reduce(count())
                        .with(job -> job.workers(4).setting(Tuning.CHUNK_BYTES, 100_000)));

        assertThat(counts).hasSize(20_001).contains(new Keyed<>(1L, 180_000L));
        assertThat(LongStream.of(bytes).max().orElseThrow())
                .isLessThan(LongStream.of(bytes).min().orElseThrow() * 5 / 4);
    }

    @Test
    void aCorrectionCostsNoMoreBytesAmongMoreShards(@TempDir Path directory) throws IOException {
        assertThat(bytesOfCorrections(directory, 40)).isLessThan(bytesOfCorrections(directory, 20) * 11 / 10);
    }

    private static long bytesOfCorrections(Path directory, int shards) throws IOException {
        Path file = Files.createFile(directory.resolve(shards + ".txt"));
        String names =
                IntStream.range(0, 5000).mapToObj(n -> "name " + n + "\n").collect(Collectors.joining());
        AtomicLong bytes = new AtomicLong();
        try (LiveJob<Keyed<Long, Long>> live = tapping(
                        "map-2",
                        sent -> bytes.addAndGet(Message.fromValues(sent).body().length))
                .start(Job.read(Sources.lines(file.toString()).follow())
                        .map(line -> line)
                        .reduce(count())
                        .then()
                        .map(name -> name.value())
                        .reduce(count())
                        .with(job -> job.shards(shards)))) {
            live.append(file, names).settle();
            bytes.set(0);
            assertThat(live.append(file, names).settle().results()).containsExactly(new Keyed<>(2L, 5000L));
        }
        return bytes.get();
    }

    @Test
    void aCorrectionAmongManyShardsTakesBackEveryPairOfItsRow(@TempDir Path directory) throws IOException {
        Path file = Files.createFile(directory.resolve("a.txt"));
        try (LiveJob<Keyed<Long, Long>> live = JobDriver.create()
                .start(Job.read(Sources.lines(file.toString()).follow())
                        .map(line -> line)
                        .reduce(count())
                        .then()
                        .flatMap(name -> List.of(name.value(), name.value(), 100 + name.value()))
                        .map(number -> number)
                        .reduce(count())
                        .with(job -> job.shards(17)))) {
            live.append(file, "a\nb\n").settle().crash().resume();

            assertThat(live.append(file, "a\na\nb\nb\n").settle().results())
                    .containsExactly(new Keyed<>(3L, 4L), new Keyed<>(103L, 2L));
        }
    }

    @Test
    void aJobStopsWhoseManyLanesHavePartlyEnded(@TempDir Path directory) throws IOException {
        Path file = Files.createFile(directory.resolve("a.txt"));
        try (LiveJob<Keyed<Long, Long>> live = JobDriver.withFaults(1)
                .start(Job.<Long>unite(
                                Job.read(Sources.counter(100)),
                                Job.read(Sources.lines(file.toString()).follow())
                                        .transform(Long::valueOf))
                        .map(n -> n % 2)
                        .reduce(count())
                        .with(job -> job.parallelism(6, 2, 2)))) {
            live.append(file, "1\n").settle().stop();

            assertThat(live.resume().append(file, "3\n").settle().results())
                    .containsExactly(new Keyed<>(0L, 50L), new Keyed<>(1L, 52L));
        }
    }

    @Test
    void onlyOneOfManyLanesCausesRefreshes() {
        Set<Integer> sending = new TreeSet<>();
        Set<Integer> marking = new TreeSet<>();
        JobDriver driver = tapping("read", sent -> {
            Message chunk = Message.fromValues(sent);
            (chunk.mark() == Message.REFRESH ? marking : sending).add(chunk.lane());
        });

        try (LiveJob<Keyed<Long, Long>> live = driver.start(Job.read(Sources.counter(500, 1000))
                .map(n -> n % 3)
                .reduce(count())
                .with(job -> job.parallelism(10, 2, 2)))) {
            assertThat(live.settle().results()).hasSize(3);
        }

        assertThat(marking).containsExactly(0);
        assertThat(sending).contains(1, 9);
    }

    @ParameterizedTest
    @ValueSource(ints = {13, 25, 50, 100})
    void chunksGrowWithTheShardsThatEachMustReach(int workers) {
        Shape shape = Wiring.shape(Job.read(Sources.counter(1))
                .map(n -> n)
                .reduce(count())
                .with(job -> job.workers(workers).state("state"))
                .plan());

        assertThat(shape.shards()).isEqualTo(2 * workers);
        assertThat(Tuning.ofSource(Map.of(), workers, 1, shape.shards(), true).chunkBytes())
                .isEqualTo(shape.shards() * (80 << 10));
    }
}
