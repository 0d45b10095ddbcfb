package dev.stormfold.benchmarks.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OracleTest {
    private final Oracle oracle = new Oracle(Duration.ofMinutes(1));

    @BeforeEach
    void sendThreeEventsInTwoWindows() {
        oracle.expect(new Event(0, 0, "a", 0, 100));
        oracle.expect(new Event(1, 59_999, "a", 0, 25));
        oracle.expect(new Event(2, 60_000, "a", 0, 7));
    }

    @Test
    void agreesOnceEveryWindowHasItsLastValue() {
        assertThat(oracle.accept(new Row(0, "a", 1, 100))).isOne();
        assertThat(oracle.accept(new Row(60_000, "a", 1, 7))).isOne();
        assertThat(oracle.disagreements()).isOne();

        assertThat(oracle.accept(new Row(0, "a", 2, 125))).isOne();
        assertThat(oracle.accept(new Row(0, "a", 2, 125))).as("a repeat").isZero();
        assertThat(oracle.disagreements()).isZero();

        oracle.forgetResults();
        assertThat(oracle.disagreements()).isEqualTo(2);
    }

    @Test
    void aWrongTotalAfterARightOneDisagrees() {
        oracle.accept(new Row(60_000, "a", 1, 7));
        oracle.accept(new Row(0, "a", 2, 125));
        oracle.accept(new Row(0, "a", 2, 126));

        assertThatThrownBy(oracle::requireAgreement).hasMessageContainingAll("1 of 2", "cents=125", "cents=126");
    }

    @Test
    void refusesAnEventCountedTwiceOrNeverSent() {
        assertThatThrownBy(() -> oracle.accept(new Row(0, "a", 3, 225))).hasMessageContaining("than the 2 sent");
        assertThatThrownBy(() -> oracle.accept(new Row(0, "b", 1, 1))).hasMessageContaining("than the 0 sent");
    }
}
