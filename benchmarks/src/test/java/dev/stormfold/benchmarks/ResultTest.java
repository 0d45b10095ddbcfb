package dev.stormfold.benchmarks;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResultTest {
    private static final String EXPECTED = "key,total 7,7400 b,0.5";

    @TempDir
    Path directory;

    @Test
    void ignoresOrderAndTrailingZeros() {
        assertThatCode(() -> read("key,total b,0.50 7,7400.00").requireSameAs(read(EXPECTED)))
                .doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "key,total 7,7400 b,0.50000000000000000001",
                "key,total 7,74 b,0.5",
                "key,total 7,0.5 b,7400",
                "key,total 007,7400 b,0.5",
                "key,total 7,7400",
                "key,total 7,7400 b,0.5 b,0.5",
                "key,total 7,7400 b,",
                "key,sum 7,7400 b,0.5",
                "key,total",
                ""
            })
    void noticesEveryOtherDifference(String lines) {
        assertThatThrownBy(() -> read(lines).requireSameAs(read(EXPECTED))).isInstanceOf(BenchmarkFailure.class);
        assertThatThrownBy(() -> read(EXPECTED).requireSameAs(read(lines))).isInstanceOf(BenchmarkFailure.class);
    }

    private Result read(String lines) throws IOException {
        return Result.read("engine", Files.writeString(directory.resolve("result.csv"), lines.replace(' ', '\n')));
    }
}
