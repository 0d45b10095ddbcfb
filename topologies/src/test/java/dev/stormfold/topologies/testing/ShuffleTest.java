package dev.stormfold.topologies.testing;

import static dev.stormfold.topologies.Reducers.approximateDistinct;
import static dev.stormfold.topologies.Reducers.approximateQuantile;
import static dev.stormfold.topologies.Reducers.count;
import static dev.stormfold.topologies.Reducers.countDistinct;
import static dev.stormfold.topologies.Reducers.filtering;
import static dev.stormfold.topologies.Reducers.list;
import static dev.stormfold.topologies.Reducers.mapping;
import static dev.stormfold.topologies.Reducers.max;
import static dev.stormfold.topologies.Reducers.maxBy;
import static dev.stormfold.topologies.Reducers.median;
import static dev.stormfold.topologies.Reducers.min;
import static dev.stormfold.topologies.Reducers.sum;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.plan.Parallelism;
import dev.stormfold.core.run.Tuning;
import dev.stormfold.topologies.Job;
import dev.stormfold.topologies.Keyed;
import dev.stormfold.topologies.Reducer;
import dev.stormfold.topologies.Sources;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Chunks with so many keys that a map task stops combining, or writes its groups out more than once. */
class ShuffleTest {
    private static final int ONE_CHUNK = 16 << 20;
    private static final long KEYS = 7000;
    private static final List<BigDecimal> AMOUNTS = List.of(
            BigDecimal.valueOf(Long.MAX_VALUE),
            BigDecimal.valueOf(Long.MIN_VALUE),
            BigDecimal.valueOf(Long.MAX_VALUE, 18),
            BigDecimal.valueOf(-Long.MAX_VALUE),
            new BigDecimal("123456789012345678901234567890.5"),
            new BigDecimal("1e-25"),
            new BigDecimal("-2.5"),
            BigDecimal.ONE,
            BigDecimal.ZERO);

    record Figures(
            long count,
            long even,
            long distinct,
            long roughlyDistinct,
            BigDecimal roughMedian,
            BigDecimal total,
            BigDecimal least,
            BigDecimal most,
            BigDecimal median,
            String last,
            List<BigDecimal> all,
            long bits) {}

    record Xor() implements Reducer<Long, Long, Long> {
        @Override
        public Long start() {
            return 0L;
        }

        @Override
        public Long add(Long bits, Long n) {
            return bits ^ n;
        }

        @Override
        public Long merge(Long into, Long from) {
            return into ^ from;
        }

        @Override
        public Long finish(Long bits) {
            return bits;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 17, 513, Parallelism.LIMIT})
    void everyKindOfStateSurvivesUncombined(int shards) {
        // A key comes back only after combining has stopped, so its values meet in the shard.
        List<Figures> figures = JobDriver.create()
                .collect(Job.read(Sources.counter(3 * KEYS))
                        .map(n -> n % KEYS)
                        .reduce(
                                Figures.class,
                                count(),
                                filtering(n -> n % 2 == 0, count()),
                                mapping(n -> n / (2 * KEYS), countDistinct()),
                                mapping(n -> n / (2 * KEYS), approximateDistinct()),
                                mapping(n -> n / KEYS - 1, approximateQuantile(0.5)),
                                sum(ShuffleTest::amount),
                                min(ShuffleTest::amount),
                                max(ShuffleTest::amount),
                                mapping(ShuffleTest::amount, median()),
                                maxBy(n -> "row " + n, n -> n),
                                mapping(ShuffleTest::amount, list()),
                                new Xor())
                        .values()
                        .with(job -> job.parallelism(1, 1, shards).setting(Tuning.CHUNK_BYTES, ONE_CHUNK)));

        assertThat(figures)
                .isEqualTo(LongStream.range(0, KEYS)
                        .mapToObj(ShuffleTest::expected)
                        .toList());
    }

    @Test
    void aChunkMayHaveMoreCombinedGroupsThanAMapTaskHolds() {
        long keys = 300_000;

        List<Keyed<Long, Long>> keysByCount = JobDriver.create()
                .collect(Job.read(Sources.counter(3 * keys))
                        .map(n -> n < 2 * keys ? n / 2 : n % keys)
                        .reduce(count())
                        .then()
                        .map(group -> group.value())
                        .reduce(count())
                        .with(job -> job.parallelism(1, 1, 2).setting(Tuning.CHUNK_BYTES, ONE_CHUNK)));

        assertThat(keysByCount).containsExactly(new Keyed<>(3L, keys));
    }

    private static BigDecimal amount(long n) {
        return AMOUNTS.get(Math.floorMod(Long.hashCode(n * n * 0x9E3779B97F4A7C15L), AMOUNTS.size()));
    }

    private static Figures expected(long key) {
        List<BigDecimal> sorted = LongStream.of(key, key + KEYS, key + 2 * KEYS)
                .mapToObj(ShuffleTest::amount)
                .sorted()
                .toList();
        BigDecimal total =
                sorted.stream().reduce(BigDecimal.ZERO, BigDecimal::add).stripTrailingZeros();
        return new Figures(
                3,
                key % 2 == 0 ? 3 : 0,
                2,
                2,
                BigDecimal.ZERO,
                total.setScale(Math.max(0, total.scale())),
                sorted.get(0),
                sorted.get(2),
                sorted.get(1),
                "row " + (key + 2 * KEYS),
                sorted,
                key ^ (key + KEYS) ^ (key + 2 * KEYS));
    }
}
