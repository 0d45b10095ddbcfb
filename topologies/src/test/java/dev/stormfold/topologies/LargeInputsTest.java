package dev.stormfold.topologies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.stormfold.topologies.testing.JobDriver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeInputsTest {
    @TempDir
    Path folder;

    @Test
    void aTopologyDoesNotGrowWithItsFiles() throws IOException {
        Path input = Files.createDirectory(folder.resolve("input"));
        Files.writeString(input.resolve("first.txt"), "a\n");
        int withOne = size(input, "one");
        for (int file = 0; file < 3000; file++) {
            Files.writeString(input.resolve(file + ".txt"), "a\n");
        }

        assertThat(size(input, "all")).isLessThan(withOne + 1000);
    }

    private int size(Path input, String state) {
        Job job = Job.read(Sources.lines(input))
                .map(line -> line)
                .reduce(Reducers.count())
                .write(Sinks.csv(folder.resolve("out.csv")))
                .state(folder.resolve(state))
                .workers(4);
        return Utils.thriftSerialize(job.topology()).length;
    }

    @Test
    void anExceptionInASplitKeepsItsCauseAndItsTrueLine() throws IOException {
        Path file = Files.writeString(folder.resolve("a.txt"), "1\n".repeat(900) + "x\n" + "1\n".repeat(99));
        Job job = Job.read(Sources.lines(file))
                .map(line -> Integer.parseInt(line))
                .reduce(Reducers.count())
                .write(Sinks.csv(folder.resolve("out.csv")));

        Throwable whole = catchThrowable(() -> JobDriver.create().run(job.parallelism(1)));
        Throwable split = catchThrowable(() -> JobDriver.create().run(job.parallelism(4)));

        assertThat(split).hasMessageContaining("a.txt:901: ").hasMessage(whole.getMessage());
        assertThat(split.getCause()).isInstanceOf(NumberFormatException.class);
        assertThat(split.getCause().getStackTrace()[0])
                .isEqualTo(whole.getCause().getStackTrace()[0]);
    }
}
