package dev.stormfold.core.column;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The contract of {@link Column#encode}: bytes sort as values do, none starts another, and they decode. */
class EncodingTest {
    private static final Comparator<String> BY_CODE_POINTS =
            Comparator.comparing(text -> text.codePoints().toArray(), Arrays::compare);

    @Provide
    Arbitrary<List<BigDecimal>> numbers() {
        return some(Samples.numbers());
    }

    @Provide
    Arbitrary<List<String>> texts() {
        return some(Samples.texts());
    }

    @Provide
    Arbitrary<List<List<String>>> lists() {
        return some(
                Arbitraries.of("", "\0", "a", "ab", "я").injectNull(0.2).list().ofMaxSize(3));
    }

    @Provide
    Arbitrary<List<Instant>> times() {
        return some(Arbitraries.longs()
                .between(-1L << 55, 1L << 57)
                .map(micros -> Instant.EPOCH.plus(micros, ChronoUnit.MICROS)));
    }

    @Property(seed = "1", tries = 500)
    void numbersKeepTheContract(@ForAll("numbers") List<BigDecimal> values) {
        List<BigDecimal> withLongerScales = new ArrayList<>(values);
        values.stream()
                .filter(Objects::nonNull)
                .forEach(value -> withLongerScales.add(value.setScale(value.scale() + 3)));

        check(Type.NUMBER, withLongerScales, Comparator.naturalOrder());
    }

    @Property(seed = "2", tries = 300)
    void textKeepsTheContract(@ForAll("texts") List<String> values) {
        check(Type.TEXT, values, BY_CODE_POINTS);
    }

    @Property(seed = "3", tries = 300)
    void listsKeepTheContract(@ForAll("lists") List<List<String>> values) {
        check(
                Type.listOf(Type.TEXT),
                values,
                (a, b) -> Arrays.compare(
                        a.toArray(new String[0]), b.toArray(new String[0]), Comparator.nullsLast(BY_CODE_POINTS)));
    }

    @Property(seed = "4", tries = 100)
    void timesKeepTheContract(@ForAll("times") List<Instant> values) {
        check(Type.TIMESTAMP, values, Comparator.naturalOrder());
    }

    private static <T> Arbitrary<List<T>> some(Arbitrary<T> values) {
        return values.injectNull(0.1).list().ofMaxSize(8);
    }

    private static <T> void check(Type type, List<T> values, Comparator<T> order) {
        Comparator<T> nullsLast = Comparator.nullsLast(order);
        Column column = Values.column(type, values.toArray());
        List<byte[]> encodings = new ArrayList<>();
        ByteWriter all = new ByteWriter();
        for (int row = 0; row < values.size(); row++) {
            int start = all.size();
            column.encode(row, all);
            encodings.add(Arrays.copyOfRange(all.array(), start, all.size()));
        }
        for (int i = 0; i < values.size(); i++) {
            for (int j = 0; j < values.size(); j++) {
                byte[] a = encodings.get(i);
                byte[] b = encodings.get(j);
                assertThat(Integer.signum(Arrays.compareUnsigned(a, b)))
                        .isEqualTo(Integer.signum(nullsLast.compare(values.get(i), values.get(j))));
                assertThat(Arrays.mismatch(a, b)).isLessThan(Math.min(a.length, b.length));
            }
        }

        ByteReader in = new ByteReader(all.toArray());
        Column.Builder builder = Column.builder(type, 0);
        values.forEach(unused -> builder.decode(in));
        Column decoded = builder.build();

        assertThat(in.hasMore()).isFalse();
        for (int row = 0; row < values.size(); row++) {
            @SuppressWarnings("unchecked")
            T value = (T) Values.get(type, decoded, row);
            assertThat(value).usingComparator(nullsLast).isEqualTo(values.get(row));
        }
    }
}
