package dev.stormfold.topologies.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.JobException;
import dev.stormfold.core.lane.Message;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Upkeep;
import dev.stormfold.topologies.Job;
import dev.stormfold.topologies.Keyed;
import dev.stormfold.topologies.Query;
import dev.stormfold.topologies.Reducers;
import dev.stormfold.topologies.Sources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Shards may take their shares from different replays of a chunk. If those differ, no result may be published. */
class ReplayTest {
    private static final int ROWS = 12;
    private static final int SEEDS = 50;
    private static final Map<Long, Long> CALLS = new HashMap<>();

    /** How often a step has seen this row before. */
    private static long replays(long row) {
        return CALLS.merge(row, 1L, Long::sum) - 1;
    }

    @Test
    void aKeyThatChangesIsNamed() {
        assertCaught(
                Job.read(Sources.counter(ROWS))
                        .map(n -> n + ROWS * Math.min(1, replays(n)))
                        .reduce(Reducers.count()),
                "the key of map in stage 1");
    }

    @Test
    void aValueThatChangesIsNamed() {
        assertCaught(
                Job.read(Sources.counter(ROWS)).map(n -> n, n -> replays(n)).reduce(Reducers.sum()),
                "the value of map in stage 1");
    }

    @Test
    void aFilterThatChangesIsNamed() {
        assertCaught(
                Job.read(Sources.counter(2 * ROWS))
                        .filter(n -> n < ROWS || replays(n) > 0)
                        .map(n -> n % ROWS)
                        .reduce(Reducers.count()),
                "a filter");
    }

    /** Lets only the first replay reach one shard, and only later ones the other, so that neither can compare two. */
    private static final class OneReplayEach extends Faults {
        private final Map<Object, Integer> partials = new HashMap<>();

        OneReplayEach(Random random) {
            super(random, false);
        }

        @Override
        List<Object> arriving(String from, List<Object> sent) {
            if (!from.equals("map")) {
                return sent;
            }
            Object shard = sent.get(Message.FIELDS.size());
            return (partials.merge(shard, 1, Integer::sum) == 1) == shard.equals(0) ? sent : null;
        }
    }

    /** A run may be lucky, and have every shard take the same replay. It then has each row once. */
    private static <R> void assertCaught(Query<Keyed<Long, R>> query, String step) {
        Plan plan = query.plan().withUpkeep(new Upkeep("state", false, 2, Upkeep.REFRESH, ""));
        CALLS.clear();
        assertThatThrownBy(() -> JobDriver.with(0, OneReplayEach::new).rows(plan))
                .hasMessageContainingAll(step, "replayed");

        int caught = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            CALLS.clear();
            try {
                List<Long> rows = JobDriver.withFaults(seed).rows(plan).stream()
                        .map(row -> query.toObject(row).key() % ROWS)
                        .sorted()
                        .toList();
                assertThat(rows).as("seed %d", seed).hasSize(ROWS).doesNotHaveDuplicates();
            } catch (JobException e) {
                assertThat(e).as("seed %d", seed).hasMessageContainingAll(step, "replayed");
                caught++;
            }
        }
        assertThat(caught).isGreaterThan(SEEDS / 4);
    }
}
