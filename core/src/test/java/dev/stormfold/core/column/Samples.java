package dev.stormfold.core.column;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.Normalizer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Random values that crowd the edges of what columns hold. */
public final class Samples {
    private Samples() {}

    public static Arbitrary<BigDecimal> numbers() {
        Arbitrary<BigInteger> nearEdge = Combinators.combine(
                        Arbitraries.of(
                                0L,
                                255L,
                                1L << 32,
                                3_037_000_500L,
                                Long.MAX_VALUE / 100,
                                Long.MAX_VALUE / 10,
                                1L << 62,
                                Long.MAX_VALUE),
                        Arbitraries.integers().between(-2, 2),
                        Arbitraries.of(-1, 1))
                .as((edge, step, sign) ->
                        BigInteger.valueOf(edge).add(BigInteger.valueOf(step)).multiply(BigInteger.valueOf(sign)));
        Arbitrary<BigInteger> digits = Arbitraries.oneOf(
                nearEdge,
                Arbitraries.longs().between(-50, 50).map(BigInteger::valueOf),
                Arbitraries.longs().between(-100_000, 100_000).map(BigInteger::valueOf),
                Arbitraries.longs().map(BigInteger::valueOf),
                Arbitraries.bigIntegers().between(BigInteger.TEN.pow(40).negate(), BigInteger.TEN.pow(40)));
        return Combinators.combine(digits, Arbitraries.of(0, 0, 0, 1, 2, 2, 3, 9, 17, 18, 19, 25, -2))
                .as(BigDecimal::new)
                .withoutEdgeCases();
    }

    /** In NFC, with characters of every width. */
    public static Arbitrary<String> texts() {
        return textsOf("a", "a", "b", "B", "Z", "7", " ", "\0", "\1", "é", "я", "Я", "ক", "\u09be", "😀", "abcdefgh");
    }

    public static Arbitrary<String> textsOf(String... pieces) {
        return Arbitraries.of(pieces)
                .list()
                .ofMaxSize(12)
                .map(parts -> Normalizer.normalize(String.join("", parts), Normalizer.Form.NFC));
    }

    /** How a number prints. */
    public static String plain(BigDecimal value) {
        return value == null ? null : value.stripTrailingZeros().toPlainString();
    }
}
