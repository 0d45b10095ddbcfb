package dev.stormfold.core.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.column.Samples;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    @Provide
    Arbitrary<List<BigDecimal>> numbers() {
        return Samples.numbers().injectNull(0.05).list().ofSize(100);
    }

    @Property(seed = "1", tries = 150)
    void operatorsAgreeWithBigDecimal(@ForAll("numbers") List<BigDecimal> a, @ForAll("numbers") List<BigDecimal> b) {
        check("a + b", a, b, BigDecimal::add);
        check("a - b", a, b, BigDecimal::subtract);
        check("-a * b", a, b, (x, y) -> x.negate().multiply(y));
        check("a / b", a, b, NumbersTest::divide);
        check("a // b", a, b, (x, y) -> y.signum() == 0 ? null : x.divideToIntegralValue(y));
        check("a % b", a, b, (x, y) -> y.signum() == 0 ? null : x.remainder(y));
        check(
                "a * 2.5 - (100 - b)",
                a,
                b,
                (x, y) -> x.multiply(new BigDecimal("2.5")).subtract(new BigDecimal(100).subtract(y)));
        check(
                "cast(a < b as int) - cast(a >= b + 0 as int) * 2 + cast(a = b + 0 as int) * 4",
                a,
                b,
                (x, y) -> BigDecimal.valueOf(x.compareTo(y) < 0 ? 1 : x.compareTo(y) == 0 ? 2 : -2));
    }

    @Property(seed = "2", tries = 150)
    void roundingAgreesWithBigDecimal(
            @ForAll("numbers") List<BigDecimal> a,
            @ForAll("numbers") List<BigDecimal> b,
            @ForAll @IntRange(min = -2, max = 20) int places) {
        check("round(a / b, " + places + ") + 0", a, b, (x, y) -> round(divide(x, y), places, RoundingMode.HALF_UP));
        check("round(a, " + places + ") + 0 * b", a, b, (x, y) -> round(x, places, RoundingMode.HALF_UP));
        check("round(a, " + places + " + 0 * b)", a, b, (x, y) -> round(x, places, RoundingMode.HALF_UP));
        check("trunc(a / b, " + places + ")", a, b, (x, y) -> round(divide(x, y), places, RoundingMode.DOWN));
        check("floor(a / b)", a, b, (x, y) -> round(divide(x, y), 0, RoundingMode.FLOOR));
        check("ceil(a) + 0 * b", a, b, (x, y) -> round(x, 0, RoundingMode.CEILING));
    }

    @Property(seed = "3", tries = 50)
    void inFindsNumbersWhateverTheirScale(@ForAll("numbers") List<BigDecimal> a) {
        List<BigDecimal> list = Stream.concat(Stream.of(BigDecimal.TEN), a.stream())
                .filter(Objects::nonNull)
                .limit(30)
                .toList();
        String written = list.stream()
                .map(x -> x.setScale(x.scale() + 1).toPlainString())
                .collect(Collectors.joining(", "));

        check(
                "cast(a in (" + written + ") as int)",
                a,
                a,
                (x, y) ->
                        list.stream().anyMatch(listed -> listed.compareTo(x) == 0) ? BigDecimal.ONE : BigDecimal.ZERO);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', nullValues = "null", textBlock = """
            1 + 2 * 3 ^ 2; 19
            10 - 2 - 3; 5
            1 + 2 || 3 * 4; 312
            round(-2.5); -3
            (1e34 + 1) / 2; 5000000000000000000000000000000001
            round(1 / 8, 2); 0.13
            coalesce(round(null, 2), 1); 1.00
            round_even(2.5, 0); 2
            power(2, 100); 1267650600228229401496703205376
            power(2, -2); 0.25
            power(0, -1); null
            power(9, 0.5); 3
            cbrt(27) + log2(8) + log10(1000) + ln(1) + exp(0); 10
            degrees(atan2(1, 1)); 45
            round(sin(radians(30)) + cos(0) + tan(0), 6); 1.500000
            round(asin(1) + acos(0) - pi() + atan(0), 6); 0.000000
            abs(-3) * sign(-7) + mod(-7, 3); -4
            least(3, null, 2.5); 2.5
            ১২ + 1; 13
            """)
    void functionsGiveKnownValues(String sql, String expected) {
        assertThat(Table.eval(sql)).isEqualTo(expected);
    }

    private static BigDecimal divide(BigDecimal x, BigDecimal y) {
        return y.signum() == 0 ? null : x.divide(y, new MathContext(34, RoundingMode.HALF_UP));
    }

    private static BigDecimal round(BigDecimal x, int places, RoundingMode mode) {
        return x == null ? null : x.setScale(places, mode);
    }

    private static void check(String sql, List<BigDecimal> a, List<BigDecimal> b, BinaryOperator<BigDecimal> oracle) {
        List<String> expected = IntStream.range(0, a.size())
                .mapToObj(row -> a.get(row) == null || b.get(row) == null
                        ? null
                        : Samples.plain(oracle.apply(a.get(row), b.get(row))))
                .toList();

        assertThat(new Table().with("a", a).with("b", b).run(sql)).as(sql).isEqualTo(expected);
    }
}
