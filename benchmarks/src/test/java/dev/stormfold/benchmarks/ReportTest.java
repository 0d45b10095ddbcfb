package dev.stormfold.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void givesTheCostOfStateOnlyBesideARunWithout() {
        List<Measurement> with = List.of(new Measurement(2.5, 100));
        List<Measurement> without = List.of(new Measurement(2, 100));

        assertThat(Report.costOfState(Workload.WORDS, Map.of(Engine.STORMFOLD, without, Engine.STORMFOLD_STATE, with)))
                .contains("words: +25%");
        assertThat(Report.costOfState(Workload.WORDS, Map.of(Engine.STORMFOLD_STATE, with)))
                .isEmpty();
    }

    @Test
    void givesMediansPeaksAndRatiosToStormfold() {
        String rows = Report.rows(
                Workload.MARKS,
                Map.of(
                        Engine.STORMFOLD,
                        List.of(new Measurement(9, 100), new Measurement(1, 200), new Measurement(2, 150)),
                        Engine.JET,
                        List.of(new Measurement(6, 300), new Measurement(4, 600))));

        assertThat(rows.lines())
                .containsExactlyInAnyOrder(
                        "| marks | stormfold | 6g | 3 | 2.00 | 1.00-9.00 | 1.00x | 200 | 1.00x |",
                        "| marks | jet | 6g | 2 | 5.00 | 4.00-6.00 | 2.50x | 600 | 3.00x |");
    }
}
