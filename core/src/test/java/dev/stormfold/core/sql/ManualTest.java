package dev.stormfold.core.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.stormfold.core.expression.function.Functions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Runs the examples in the manual. */
class ManualTest {
    private static final Path PAGE = Path.of("..", "docs", "expressions.md");

    @TestFactory
    Stream<DynamicTest> examplesGiveWhatThePageShows() throws IOException {
        String page = Files.readString(PAGE);
        Table table = new Table();
        try (CsvReader<NamedCsvRecord> csv =
                CsvReader.builder().ofNamedCsvRecord(blocks(page, "csv").get(0))) {
            csv.iterator()
                    .next()
                    .getFieldsAsMap()
                    .forEach((name, cell) -> table.with(name, cell.isEmpty() ? null : cell));
        }
        List<String> examples =
                blocks(page, "sql").stream().flatMap(String::lines).toList();
        assertThat(examples).hasSizeGreaterThan(50);
        return examples.stream().map(example -> DynamicTest.dynamicTest(example, () -> check(table, example)));
    }

    @Test
    void thePageNamesEveryFunction() throws IOException {
        String page = Files.readString(PAGE);

        assertThat(Functions.names()).allSatisfy(name -> assertThat(page).contains("`" + name + "("));
    }

    private static void check(Table table, String example) {
        String sql = example.substring(0, example.indexOf('→'));
        String shown = example.substring(sql.length() + 1).strip();
        if (shown.startsWith("refused: ")) {
            assertThatThrownBy(() -> table.compile(sql)).hasMessageContaining(shown.substring("refused: ".length()));
        } else if (shown.startsWith("bad row: ")) {
            table.runWithFaults(sql);
            assertThat(table.faults().get(0).cause()).contains(shown.substring("bad row: ".length()));
        } else {
            assertThat(String.valueOf(table.run(sql).get(0))).isEqualTo(shown);
        }
    }

    private static List<String> blocks(String page, String language) {
        return Arrays.stream(page.split("```", -1))
                .filter(block -> block.startsWith(language + "\n"))
                .map(block -> block.substring(language.length() + 1))
                .toList();
    }
}
