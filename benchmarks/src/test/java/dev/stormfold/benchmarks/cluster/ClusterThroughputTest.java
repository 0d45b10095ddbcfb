package dev.stormfold.benchmarks.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.benchmarks.Workload;
import dev.stormfold.benchmarks.cluster.ClusterThroughput.Engine;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClusterThroughputTest {
    @Test
    void ratiosAreOfThroughputAndGoByMedians() {
        Map<Engine, List<Double>> times = Map.of(
                Engine.STORMFOLD_1, List.of(3.0, 9.0, 2.0),
                Engine.STORMFOLD_2, List.of(4.0),
                Engine.STORM_2, List.of(30.0, 38.0));

        assertThat(ClusterThroughput.ratios(Workload.WORDS, times)).isEqualTo("""
                - words: two workers have 75% of one's throughput.
                - words: two workers have 8.50x Storm's throughput.
                """);
    }
}
