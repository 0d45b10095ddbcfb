package dev.stormfold.topologies.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NetworkTest {
    private static final List<Integer> SENT = IntStream.range(0, 1000).boxed().toList();

    @Test
    void faultsDropRepeatAndReorder() {
        List<Integer> arrived = carry(true);

        assertThat(new HashSet<>(arrived).size()).isLessThan(SENT.size()).isLessThan(arrived.size());
        assertThat(arrived).isNotEqualTo(arrived.stream().sorted().toList()).isEqualTo(carry(true));
    }

    @Test
    void withoutThemAllArrivesOnceAndInOrder() {
        assertThat(carry(false)).isEqualTo(SENT);
    }

    private static List<Integer> carry(boolean faults) {
        Network network = new Network(new Random(1), faults);
        List<Integer> arrived = new ArrayList<>();
        SENT.forEach(message -> network.send(() -> arrived.add(message)));
        while (!network.isEmpty()) {
            network.deliverOne();
        }
        return arrived;
    }
}
