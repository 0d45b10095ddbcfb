package dev.stormfold.core.column;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class NumberColumnTest {
    @Provide
    Arbitrary<BigDecimal> numbers() {
        return Samples.numbers();
    }

    @Provide
    Arbitrary<List<BigDecimal>> columns() {
        return Samples.numbers().injectNull(0.2).list().ofMaxSize(20);
    }

    @Property(seed = "1", tries = 5000)
    void addsAndComparesAsBigDecimalDoes(@ForAll("numbers") BigDecimal a, @ForAll("numbers") BigDecimal b) {
        NumberColumn column = column(a, b, null);

        column.setSum(2, column, 0, column, 1);

        assertThat(column.decimal(2)).isEqualByComparingTo(a.add(b));
        assertThat(Integer.signum(column.compare(0, column, 1))).isEqualTo(a.compareTo(b));
    }

    @Property(seed = "2", tries = 300)
    void readsWhatItWrote(@ForAll("columns") List<BigDecimal> values) {
        int[] rows = IntStream.range(0, values.size()).toArray();
        ByteWriter out = new ByteWriter();
        column(values.toArray()).write(rows, rows.length, out);

        NumberColumn read = NumberColumn.read(rows.length, new ByteReader(out.toArray()));

        for (int row : rows) {
            assertThat(Samples.plain(read.isNull(row) ? null : read.decimal(row)))
                    .isEqualTo(Samples.plain(values.get(row)));
        }
    }

    @Property(seed = "6", tries = 300)
    void takesAndWritesAnyRowsOfAGrownColumn(@ForAll("columns") List<BigDecimal> values, @ForAll long seed) {
        NumberColumn column = column(values.toArray());
        column.grow(values.size() + 2);
        int[] rows = new Random(seed).ints(30, 0, column.size()).toArray();
        int count = rows.length - 1;
        ByteWriter out = new ByteWriter(0);
        column.write(rows, count, out);

        for (NumberColumn copy :
                List.of(column.take(rows, count), NumberColumn.read(count, new ByteReader(out.toArray())))) {
            assertThat(copy.size()).isEqualTo(count);
            for (int i = 0; i < count; i++) {
                assertThat(Samples.plain(copy.isNull(i) ? null : copy.decimal(i)))
                        .isEqualTo(Samples.plain(rows[i] < values.size() ? values.get(rows[i]) : null));
            }
        }
    }

    @Property(seed = "7", tries = 5000)
    void oneStrayByteAmongDigitsIsNoNumber(
            @ForAll @IntRange(min = 1, max = 9) int length, @ForAll @IntRange(max = 8) int at, @ForAll byte stray) {
        byte[] bytes = "9081726354".getBytes(UTF_8);
        bytes[at % length] = stray;
        NumberColumn column = new NumberColumn(1);

        boolean parsed = NumberText.parse(bytes, 0, length, column, 0);

        assertThat(Samples.plain(parsed ? column.decimal(0) : null))
                .isEqualTo(Samples.plain(asBigDecimal(new String(bytes, 0, length, UTF_8))));
    }

    @Property(seed = "3", tries = 5000)
    void parsesWhatBigDecimalPrints(@ForAll("numbers") BigDecimal value) {
        assertThat(parse(value.toPlainString())).isEqualByComparingTo(value);
        assertThat(parse(value.toString())).isEqualByComparingTo(value);
    }

    @Property(seed = "4", tries = 5000)
    void takesTheSameTextAsBigDecimal(@ForAll("almostNumbers") String text) {
        assertThat(Samples.plain(parse(text))).isEqualTo(Samples.plain(asBigDecimal(text)));
    }

    private static BigDecimal asBigDecimal(String text) {
        try {
            BigDecimal value = new BigDecimal(text.strip());
            return Math.abs((long) value.scale()) <= NumberText.LIMIT ? value : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    @Provide
    Arbitrary<String> almostNumbers() {
        return Arbitraries.strings().withChars("00123456789৭..-+e, ").ofMaxLength(10);
    }

    @Property(seed = "5", tries = 5000)
    void printsPlainDigitsAndAtLeastThePlacesAsked(
            @ForAll("numbers") BigDecimal value, @ForAll @IntRange(max = 4) int places) {
        BigDecimal shortest = value.stripTrailingZeros();
        ByteWriter out = new ByteWriter();

        NumberText.print(column(value), 0, places, out);

        assertThat(new String(out.toArray(), UTF_8))
                .isEqualTo(shortest.setScale(Math.max(places, shortest.scale())).toPlainString());
    }

    private static BigDecimal parse(String text) {
        byte[] bytes = ("9" + text + "9").getBytes(UTF_8);
        NumberColumn column = new NumberColumn(1);
        return NumberText.parse(bytes, 1, bytes.length - 1, column, 0) ? column.decimal(0) : null;
    }

    private static NumberColumn column(Object... values) {
        return (NumberColumn) Values.column(Type.NUMBER, values);
    }
}
