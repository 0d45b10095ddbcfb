package dev.stormfold.core.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.stormfold.core.Place;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.run.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class FormatsTest {
    private static final List<Field> FIELDS =
            List.of(new Field("a, \"b\"", Type.TEXT, Place.NOWHERE), new Field("n", Type.NUMBER, Place.NOWHERE));
    private static final String[] PIECES = {"\"", ",", ";", "\t", "\n", "\r", " ", "\\", "\1", "=", "-", "a", "চ", "😀"
    };

    @Property(seed = "1", shrinking = ShrinkingMode.OFF, tries = 200)
    void otherReadersGetTheTextBack(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        String text = String.join(
                "",
                random.ints(random.nextInt(6), 0, PIECES.length)
                        .mapToObj(i -> PIECES[i])
                        .toList());
        BigDecimal number = BigDecimal.valueOf(random.nextLong() / 10 * 10 + 1, random.nextInt(30));

        for (OutputFormat format : List.of(OutputFormat.CSV, OutputFormat.TSV)) {
            assertThat(CsvReader.builder()
                            .fieldSeparator(format == OutputFormat.CSV ? ',' : '\t')
                            .ofCsvRecord(write(format, true, number, text))
                            .stream()
                            .map(CsvRecord::getFields))
                    .containsExactly(List.of("a, \"b\"", "n"), List.of(text, number.toPlainString()));
        }
        try (JsonParser json = new JsonFactory().createParser(write(OutputFormat.JSONL, false, number, text))) {
            json.nextToken();
            assertThat(json.nextFieldName()).isEqualTo("a, \"b\"");
            assertThat(json.nextTextValue()).isEqualTo(text);
            assertThat(json.nextValue().isNumeric()).isTrue();
            assertThat(json.getDecimalValue()).isEqualByComparingTo(number);
        }
    }

    @Test
    void csvGuardsFormulasAndNeverNumbers() {
        String csv = write(
                OutputFormat.CSV,
                false,
                BigDecimal.valueOf(-1),
                "=1+1",
                " @a",
                "-2+3",
                "+cmd",
                "-5",
                "-",
                "a=b",
                "",
                null);

        assertThat(csv.lines().skip(1))
                .containsExactly(
                        "\"'=1+1\",-1",
                        "\"' @a\",-1",
                        "\"'-2+3\",-1",
                        "\"'+cmd\",-1",
                        "-5,-1",
                        "-,-1",
                        "a=b,-1",
                        "\"\",-1",
                        ",-1");
    }

    @Test
    void aTableAlignsByWidthAndShowsControlCharacters() {
        assertThat(write(OutputFormat.TABLE, false, BigDecimal.TEN, "日本", "\033[2J", null)
                        .lines())
                .containsExactly("a, \"b\"      n", "─────────  ──", "日本       10", "\\u001b[2J  10", "           10");
    }

    @Test
    void aLongTableSaysWhatItLeftOut() {
        assertThat(write(OutputFormat.TABLE, false, BigDecimal.ONE, new Object[1005])
                        .lines())
                .hasSize(1003)
                .last()
                .asString()
                .contains("and 5 more");
    }

    @Test
    void aResultTooLargeForMemoryWaitsOnDisk() {
        Object[] texts =
                IntStream.range(0, 3000).mapToObj(i -> i + "x".repeat(200)).toArray();

        assertThat(write(OutputFormat.CSV, false, BigDecimal.ONE, texts)
                        .lines()
                        .skip(1)
                        .toList())
                .isEqualTo(Stream.of(texts).map(text -> text + ",1").toList());
    }

    private static String write(OutputFormat format, boolean exact, BigDecimal number, Object... texts) {
        Output output = new Output.Stdout(format, exact);
        List<Column> columns = List.of(
                Values.column(Type.TEXT, texts),
                Values.column(
                        Type.NUMBER, Collections.nCopies(texts.length, number).toArray()));
        ByteArrayOutputStream stdout = new ByteArrayOutputStream();
        try (Run run = Run.open(InputStream.nullInputStream(), stdout)) {
            RowSink sink = RowSink.open(output, FIELDS, run);
            for (int row = 0; row < texts.length; row++) {
                ByteWriter bytes = new ByteWriter();
                RowFormat.of(output, FIELDS).writeRow(columns, row, bytes);
                sink.write(bytes.array(), 0, bytes.size());
            }
            sink.complete();
            assertThat(stdout.size()).isZero();
            sink.publish();
        }
        return stdout.toString(UTF_8);
    }
}
