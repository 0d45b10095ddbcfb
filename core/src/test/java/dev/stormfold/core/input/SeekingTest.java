package dev.stormfold.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.Place;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.run.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a lane of a job with state reads again, and what it keeps. */
class SeekingTest {
    private static final List<Field> COLUMNS = Reading.fields("k");
    private static final String ROWS = "k\n" + "123456789\n".repeat(10_000);

    private final Run run = Run.detached();

    @Test
    void aResumeOpensNoFinishedFileAndReadsNoSettledChunk(@TempDir Path base) throws IOException {
        Path first = Files.writeString(base.resolve("a.csv"), ROWS);
        Path second = Files.writeString(base.resolve("b.csv"), ROWS);
        DividedFiles files = divide(base, 1);
        byte[] position;
        try (ChunkReader reader = open(files, 0, 1)) {
            IntStream.range(0, 180).forEach(chunk -> reader.next(1000, true));
            position = reader.position();
        }
        Files.delete(first);
        FileTime time = Files.getLastModifiedTime(second);
        // From the start, this quote would never close.
        Files.writeString(second, ROWS.substring(0, 40_002) + '"' + ROWS.substring(40_003));
        Files.setLastModifiedTime(second, time);

        try (ChunkReader reader = open(files, 0, 1)) {
            reader.restore(position);

            assertThat(position).hasSizeLessThan(40);
            assertThat(reader.standing()).isEqualTo(new Standing(180_004, 20_000, Standing.Unit.BYTES));
            assertThat(run.progress()).isEqualTo(180_004);
            ChunkReader.Chunk rest = reader.next(1 << 20, true);
            assertThat(Segment.readAll(rest.head())).singleElement().satisfies(segment -> {
                assertThat(segment.firstLine()).isEqualTo(8002);
                assertThat(segment.to()).isEqualTo(20_000);
            });
            assertThat(run.progress()).isEqualTo(2L * ROWS.length());
        }
    }

    @Test
    void aFileThatChangesWhileItIsReadOrBeforeIsAnError(@TempDir Path base) throws IOException {
        Path file = Files.writeString(base.resolve("a.csv"), ROWS);
        DividedFiles files = divide(base, 2);
        try (ChunkReader early = open(files, 0, 2);
                ChunkReader late = open(files, 1, 2)) {
            early.next(1000, true);
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));

            assertThatThrownBy(() -> early.next(1 << 20, true)).hasMessageContaining("a.csv has changed");
            assertThatThrownBy(() -> late.next(1000, true)).hasMessageContaining("a.csv has changed");
        }
    }

    @Test
    void aPositionOfAnotherShareIsRefused(@TempDir Path base) throws IOException {
        Files.writeString(base.resolve("a.csv"), ROWS);
        try (ChunkReader half = open(divide(base, 2), 0, 2);
                ChunkReader third = open(divide(base, 3), 0, 3)) {
            byte[] step = half.next(1000, true).step();

            assertThatThrownBy(() -> third.restore(step)).hasMessageContainingAll("not split as it was", "--fresh");
        }
    }

    @Property(tries = 150)
    void aSplitGivesTheSameChunksAgainAndGoesOnAfterThem(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<InputFile> inputs = new ArrayList<>();
        for (int file = random.nextInt(3); file >= 0; file--) {
            byte[] bytes = ("k,v\r\n" + "a,\"b\r\nc\"\r\n".repeat(random.nextInt(40))).getBytes(UTF_8);
            inputs.add(new InputFile.InMemory(
                    file + ".csv", random.nextInt(4) > 0 ? bytes : Reading.gzip(bytes, 0, bytes.length)));
        }
        int lanes = 1 + random.nextInt(6);
        int lane = random.nextInt(lanes);
        int size = 1 << random.nextInt(8);
        DividedFiles files = DividedFiles.split(new Source.Files(inputs, Reading.NO_OPTIONS), lanes);
        List<ChunkReader.Chunk> chunks = toEnd(open(files, lane, lanes), size, new ArrayList<>());
        int saved = 1 + random.nextInt(chunks.size());

        ChunkReader reader = open(files, lane, lanes);
        chunks.subList(0, saved).forEach(chunk -> reader.restore(chunk.step()));
        for (ChunkReader.Chunk chunk : chunks.subList(random.nextInt(saved + 1), saved)) {
            assertThat(reader.rebuild(chunk.head(), chunk.step())).isEqualTo(chunk.body());
        }

        assertThat(rows(toEnd(reader, size, new ArrayList<>(chunks.subList(0, saved)))))
                .isEqualTo(rows(chunks));
        assertThat(reader.standing().behind()).isZero();
    }

    @Test
    void aLongListWaitsInTheStateAndIsChecked(@TempDir Path state) throws IOException {
        List<InputFile> many = new ArrayList<>();
        IntStream.range(0, 500).forEach(i -> many.add(new InputFile.OnDisk("é" + i, "/in/é" + i, 10, i)));
        DividedFiles carried = DividedFiles.split(new Source.Files(many, Reading.NO_OPTIONS), 5);

        DividedFiles kept = carried.keptIn(state.toString());

        assertThat(kept.shares()).usingRecursiveComparison().isEqualTo(carried.shares());
        assertThat(Files.getPosixFilePermissions(state.resolve(DividedFiles.LISTS)))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
        try (Stream<Path> lists = Files.list(state.resolve(DividedFiles.LISTS))) {
            Files.write(lists.findAny().orElseThrow(), new byte[1], StandardOpenOption.APPEND);
        }
        assertThatThrownBy(kept::shares).hasMessageContaining("is damaged");
    }

    private static List<ChunkReader.Chunk> toEnd(ChunkReader reader, int size, List<ChunkReader.Chunk> chunks) {
        while (chunks.isEmpty() || !chunks.get(chunks.size() - 1).last()) {
            chunks.add(reader.next(size, true));
        }
        return chunks;
    }

    private static List<String> rows(List<ChunkReader.Chunk> chunks) {
        List<String> rows = new ArrayList<>();
        for (ChunkReader.Chunk chunk : chunks) {
            new FileDecoder(COLUMNS).decode(chunk.head(), chunk.body(), (batch, origins) -> {
                for (int row = 0; row < batch.size(); row++) {
                    rows.add(origins.of(row) + origins.of(row).text());
                }
            });
        }
        return rows;
    }

    private static DividedFiles divide(Path base, int lanes) {
        return DividedFiles.split(
                new Source.Files(InputFiles.find("*.csv", base, Place.NOWHERE), Reading.NO_OPTIONS), lanes);
    }

    private ChunkReader open(DividedFiles files, int lane, int lanes) {
        return files.open(
                files.shares().get(lane),
                COLUMNS,
                new ChunkReader.Lane(lane, lanes, true, new Tracks(run.surroundings()), run));
    }
}
