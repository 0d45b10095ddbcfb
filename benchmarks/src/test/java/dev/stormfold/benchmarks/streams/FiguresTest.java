package dev.stormfold.benchmarks.streams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.benchmarks.streams.Throughput.Engine;
import dev.stormfold.benchmarks.streams.Throughput.Times;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class FiguresTest {
    @Test
    void everyEventIsTimedFromWhenItWasDueToTheFirstRowThatIncludesIt() {
        Delays delays = new Delays(2, 6);

        delays.record(0, 2, at(100)); // Events 0 and 2.
        delays.record(1, 3, at(200)); // Events 1, 3 and 5.
        delays.record(0, 1, at(1000)); // Event 4.

        assertThat(delays.quantiles(0, 0.01, 0.5, 0.99)).containsExactly(80, 150, 960);
        assertThat(delays.quantiles(3, 0.01, 0.5, 1)).containsExactly(150, 170, 960);
    }

    /** With an event due every 10 ms. */
    private static LongUnaryOperator at(long millis) {
        return id -> (millis - 10 * id) * 1_000_000;
    }

    @Test
    void throughputIsComparedWithStartUpAndWithout() {
        String table = Throughput.table(Map.of(
                Engine.STORMFOLD, List.of(new Times(5, 1), new Times(9, 1), new Times(4, 3)),
                Engine.FLINK, List.of(new Times(20, 8))));

        assertThat(table.lines())
                .contains(
                        "| stormfold | 3 | 5.00 | 4.00-9.00 | 1.00x | 1.00 | 4.00 | 1.00x |",
                        "| flink | 1 | 20.00 | 20.00-20.00 | 4.00x | 8.00 | 12.00 | 3.00x |");
    }

    @Test
    void anEventKeepsTheLayoutThatPeersTrust() {
        Event event = new Event(7, Instant.parse("2025-02-03T04:05:00.006Z").toEpochMilli(), "store1", 42, 5);

        assertThat(event.json()).isEqualTo("""
                {"id":7,"sold_at":"2025-02-03T04:05:00.006Z","store":"store1","sku":"SKU-00042","price":0.05}""");
    }
}
