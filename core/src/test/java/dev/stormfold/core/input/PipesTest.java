package dev.stormfold.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.Place;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.run.Run;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PipesTest {
    @TempDir
    Path base;

    private Run run;
    private Following job;

    @AfterEach
    void stop() {
        job.close();
        run.close();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void namedPipesGiveRowsAsTheyComeAndEndTogether() throws IOException, InterruptedException {
        assertThat(new ProcessBuilder("mkfifo", "a", "b")
                        .directory(base.toFile())
                        .start()
                        .waitFor())
                .isZero();
        follow(InputStream.nullInputStream(), "line", "a", "b");
        assertThat(job.take(true)).isFalse();

        try (OutputStream b = Files.newOutputStream(base.resolve("b"))) {
            b.write("1\n".getBytes(UTF_8));
            readUntil(() -> job.rows.size() == 1);
            b.write("2\n3".getBytes(UTF_8));
            readUntil(() -> job.rows.size() == 2);
            b.write('4');
        }
        readUntil(() -> job.rows.size() == 3);
        assertThat(job.ended).isFalse();
        Files.writeString(base.resolve("a"), "5\n");
        readUntil(() -> job.ended);

        assertThat(job.rows).containsExactly("1", "2", "34", "5");
        assertThat(job.places).containsExactly("b:1", "b:2", "b:3", "a:1");
    }

    @Test
    void stdinMayBeZippedAndLargerThanTheBuffer() throws IOException {
        byte[] text = ("k,v\n" + ("a,\"" + "x\n".repeat(500) + "\"\n").repeat(6000)).getBytes(UTF_8);
        follow(new ByteArrayInputStream(Reading.gzip(text, 0, text.length)), "k", "-");

        readUntil(() -> job.ended);

        assertThat(job.rows).hasSize(6000).containsOnly("a");
    }

    @Test
    void stdinWithoutTheColumnsIsRefused() {
        follow(new ByteArrayInputStream("x,y\n".getBytes(UTF_8)), "k", "-");

        assertThatThrownBy(() -> readUntil(() -> job.ended)).hasMessageContaining("no column \"k\" in stdin");
    }

    private void follow(InputStream stdin, String column, String... names) {
        List<Field> columns = Reading.fields(column);
        List<FilePattern> pipes = Stream.of(names)
                .map(name -> FilePattern.of(name, base, Place.NOWHERE))
                .toList();
        run = Run.open(stdin, OutputStream.nullOutputStream());
        job = new Following(
                run,
                new FileDecoder(columns),
                columns,
                lane -> new PipeChunks(pipes, Reading.NO_OPTIONS, columns, lane));
    }

    private void readUntil(BooleanSupplier done) {
        while (!done.getAsBoolean() && !Thread.currentThread().isInterrupted()) {
            job.take(true);
            Thread.onSpinWait();
        }
    }
}
