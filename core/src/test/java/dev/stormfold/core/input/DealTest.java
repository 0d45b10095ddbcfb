package dev.stormfold.core.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DealTest {
    private static final int BLOCK = 1000;

    @Property(tries = 100)
    void aLaneGoesToAHostThatHoldsItWheneverATaskIsOnOne(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> tasks = hosts(random, 1 + random.nextInt(12), 8);
        List<Share> lanes = Stream.generate(() -> lane(hosts(random, random.nextInt(4), 10)))
                .limit(1 + random.nextInt(100))
                .toList();

        int[] deal = Deal.of(lanes, tasks);

        for (int lane = 0; lane < lanes.size(); lane++) {
            List<String> holders = lanes.get(lane).hosts();
            assertThat(holders.contains(tasks.get(deal[lane]))).isEqualTo(!Collections.disjoint(holders, tasks));
        }
    }

    @Test
    void threeCopiesOfEachBlockLeaveTheTasksEven() {
        Random random = new Random(1);
        List<String> tasks =
                IntStream.range(0, 40).mapToObj(task -> "host" + task % 20).toList();
        List<Share> lanes =
                Stream.generate(() -> lane(hosts(random, 3, 20))).limit(2000).toList();

        int[] counts = new int[tasks.size()];
        Arrays.stream(Deal.of(lanes, tasks)).forEach(task -> counts[task]++);

        assertThat(Arrays.stream(counts).boxed()).allMatch(count -> count >= 47 && count <= 53);
    }

    @Test
    void lanesThatNoTaskIsNearFillTheGaps() {
        List<Share> lanes = List.of(lane(List.of("far")), lane(List.of()), lane(List.of("a")), lane(List.of("a")));

        assertThat(Deal.of(lanes, List.of("a", ""))).containsExactly(1, 1, 0, 0);
    }

    @Test
    void aNameMatchesWithOrWithoutItsDomainAndAnAddressOnlyWhole() {
        List<Share> lanes = List.of(lane(List.of("10.0.0.2")), lane(List.of("B.example.org")), lane(List.of("c")));

        assertThat(Deal.of(lanes, List.of("10.0.0.1", "c.example.org", "b", "10.0.0.2")))
                .containsExactly(3, 2, 1);
    }

    private static List<String> hosts(Random random, int count, int among) {
        return random.ints(count, 0, among).mapToObj(host -> "host" + host).toList();
    }

    private static Share lane(List<String> hosts) {
        return new Share(List.of(new Split(new InputFile.OnDisk("a", "/a", BLOCK, 0), 0, 0, Split.END)), hosts);
    }
}
