package dev.stormfold.benchmarks;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkloadTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource
    void generatesTheSameBytesEveryTime(Workload workload) throws IOException {
        Path first = workload.input(directory.resolve("first"), 0.001);
        Path second = workload.input(directory.resolve("second"), 0.001);

        assertThat(first).isNotEmptyFile().hasSameBinaryContentAs(second);
    }

    @Test
    void reusesAFileOfTheSameScaleOnly() throws IOException {
        Files.writeString(Workload.MARKS.input(directory, 0.0001), "kept");

        assertThat(Workload.MARKS.input(directory, 0.0001)).hasContent("kept");
        assertThat(Files.readAllLines(Workload.MARKS.input(directory, 0.0002))).hasSize(4_001);
    }

    @Test
    void wordsAreSkewedAndNeedLoweringAndSplitting() throws IOException {
        String text = Files.readString(Workload.WORDS.input(directory, 0.002));
        String[] words = text.toLowerCase(Locale.ROOT).split("[^a-z]+", 0);
        Map<String, Long> counts = Arrays.stream(words).collect(groupingBy(word -> word, counting()));

        assertThat(text).containsPattern("[A-Z][a-z]").containsPattern("[a-z]-[a-z]");
        assertThat(words).hasSize(100_000);
        // The weights 1/r of 168,000 words add up to 12.6, so the commonest word is about 8% of the text.
        assertThat(counts.values().stream().max(Long::compare).orElseThrow()).isBetween(7_500L, 8_500L);
    }

    @Test
    void marksHaveARollForEveryTenRowsAndAreShuffled() throws IOException {
        List<String> lines = Files.readAllLines(Workload.MARKS.input(directory, 0.001));
        List<String[]> rows =
                lines.stream().skip(1).map(line -> line.split(",", -1)).toList();

        assertThat(rows.stream().map(row -> row[0] + "," + row[1]).distinct()).hasSize(20_000);
        assertThat(rows.stream().map(row -> row[0]).distinct()).hasSize(2_000);
        assertThat(rows.stream().limit(100).map(row -> row[0]).distinct()).hasSizeGreaterThan(90);
    }
}
