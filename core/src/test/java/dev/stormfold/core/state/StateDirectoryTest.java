package dev.stormfold.core.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.Decoder;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.OutputFormat;
import dev.stormfold.core.plan.Parallelism;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Shape;
import dev.stormfold.core.plan.StageBuilder;
import dev.stormfold.core.plan.Upkeep;
import dev.stormfold.core.window.Span;
import dev.stormfold.core.window.Window;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateDirectoryTest {
    private static final Shape FIRST = new Shape(List.of(2), 8, "first");
    private static final Shape SECOND = new Shape(List.of(5), 3, "second");
    private static final List<String> PARTS = List.of("lane", "shard");

    @TempDir
    Path directory;

    private Path state;

    record Input(String identity, boolean follows, boolean resumes) implements Source {
        @Override
        public long size() {
            return 0;
        }

        @Override
        public Decoder decoder(List<Field> columns) {
            throw new UnsupportedOperationException();
        }
    }

    /** The parts of a plan, for a test to change one of. */
    private final class Job {
        Source source = new Input("a.csv\nb.csv", false, true);
        String logic = "key: kind\nreduce: count";
        Type key = Type.TEXT;
        Duration size = Duration.ofMinutes(1);
        Duration idle = Window.IDLE;
        Output output = new Output.Stdout(OutputFormat.CSV, false);
        int tasks = 2;
        boolean fresh;
        boolean saves = true;

        Plan plan() {
            StageBuilder stage = new StageBuilder();
            Span span = Span.of(size);
            stage.window(new Window(false, span, span, ZoneOffset.UTC, Duration.ZERO, Window.AHEAD, idle, false), null);
            stage.output("kind", stage.key("kind", stage.input(new Field("kind", key, Place.NOWHERE))));
            return new Plan("job", source, List.of(stage.build()), output, null, Parallelism.of(tasks), Map.of())
                    .withUpkeep(new Upkeep(state.toString(), fresh, tasks, Upkeep.REFRESH, logic));
        }
    }

    @BeforeEach
    void nameTheState() {
        state = directory.resolve("jobs/state");
    }

    @Test
    void theFirstShapeStaysWhateverTheParallelism() {
        assertThat(start(job -> {}, FIRST)).isEqualTo(FIRST);
        assertThat(start(job -> job.tasks = 5, SECOND)).isEqualTo(FIRST);
        assertThat(start(job -> job.idle = Duration.ofHours(1), SECOND)).isEqualTo(FIRST);
        assertThat(journal("shard").load().snapshot()).isEmpty();
    }

    @Test
    void aJobWithNoStateTouchesNothing() {
        Plan plan = new Job().plan().withUpkeep(Upkeep.NONE);
        try (StateDirectory.Lock one = StateDirectory.lock(plan);
                StateDirectory.Lock other = StateDirectory.lock(plan)) {
            assertThat(StateDirectory.prepare(plan, FIRST, PARTS)).isEqualTo(FIRST);
        }
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void aDifferenceIsNamedAndShown() {
        start(job -> {}, FIRST);

        assertRefused(
                job -> job.logic = "key: kind\nreduce: sum",
                "the job's logic has changed\n  was: reduce: count\n  now: reduce: sum\n",
                "--fresh");
        assertRefused(job -> job.logic += "\ntop: 3", "the job's logic has changed\n  was: (nothing)\n  now: top: 3\n");
        assertRefused(
                job -> job.source = new Input("a.csv\nc.csv", false, true),
                "the input has changed\n  was: b.csv\n  now: c.csv\n");
        assertRefused(job -> job.source = new Input("a.csv\nb.csv", true, true), "now: one that follows its input");
        assertRefused(job -> job.key = Type.NUMBER, "logic of the stages", "keys (text)", "keys (number)");
        assertRefused(job -> job.size = Duration.ofMinutes(2), "logic of the stages");
        assertThat(start(job -> {}, SECOND)).isEqualTo(FIRST);
    }

    @Test
    void stateThatHoldsNothingYetGivesWayToAChangedJob() {
        start(job -> job.saves = false, FIRST);

        assertThat(start(job -> job.logic = "corrected", SECOND)).isEqualTo(SECOND);
        assertRefused(job -> {}, "was: corrected");
    }

    @Test
    void onlyAFollowingJobIsTiedToItsOutput() {
        Output file = new Output.File(directory.resolve("out.csv"), OutputFormat.CSV, false, Place.NOWHERE);
        start(job -> {}, FIRST);
        assertThat(start(job -> job.output = file, SECOND)).isEqualTo(FIRST);

        Consumer<Job> following = job -> job.source = new Input("a.csv", true, true);
        start(following.andThen(job -> job.fresh = true), FIRST);
        assertThat(start(following.andThen(job -> job.output = new Output.Stdout(OutputFormat.TABLE, false)), SECOND))
                .isEqualTo(FIRST);
        assertRefused(following.andThen(job -> job.output = file), "the output has changed", "out.csv");
    }

    @Test
    void aMissingOrDamagedManifestIsNeverAFreshStart() throws IOException {
        start(job -> {}, FIRST);
        Path manifest = state.resolve(StateFiles.MANIFEST);
        byte[] whole = Files.readAllBytes(manifest);

        for (int at = 0; at < whole.length; at++) {
            byte[] flipped = whole.clone();
            flipped[at] ^= 2;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at))) {
                Files.write(manifest, damaged);
                assertFails(JobException.Kind.FAILED, () -> start(job -> {}, SECOND), "damaged: " + manifest);
            }
        }
        Files.delete(manifest);
        assertFails(JobException.Kind.FAILED, () -> start(job -> {}, SECOND), manifest + " is missing");
        assertThat(start(job -> job.fresh = true, SECOND)).isEqualTo(SECOND);
    }

    @Test
    void aNewerFormatSaysSo() throws IOException {
        start(job -> {}, FIRST);
        ByteBuffer newer = ByteBuffer.allocate(21).put(Files.readAllBytes(state.resolve(StateFiles.MANIFEST)), 0, 16);
        CRC32C checksum = new CRC32C();
        checksum.update(newer.put((byte) 2).array(), 0, 17);
        Files.write(
                state.resolve(StateFiles.MANIFEST),
                newer.putInt((int) checksum.getValue()).array());

        assertRefused(job -> {}, "format version 2", "newer Stormfold");
    }

    @Test
    void freshDeletesOnlyWhatIsOurs() throws IOException {
        start(job -> {}, FIRST);
        Journal journal = journal("shard");
        journal.load();
        journal.save(List.of(new byte[1]), true);
        Files.writeString(state.resolve("rejects.csv"), "ours");
        List<Path> theirs = List.of(
                Files.createFile(state.resolve("notes.tmp")),
                Files.createFile(state.resolve("shard/notes.txt")),
                Files.createFile(Files.createDirectory(state.resolve("photos")).resolve("202501010000")));
        Path elsewhere = Files.createDirectory(directory.resolve("elsewhere"));
        Journal.start(new DirectoryStore(elsewhere));
        Files.createSymbolicLink(state.resolve("link"), elsewhere);

        assertThat(start(job -> job.fresh = true, SECOND)).isEqualTo(SECOND);

        assertThat(journal.load().snapshot()).isEmpty();
        assertThat(state.resolve("rejects.csv")).doesNotExist();
        assertThat(theirs).allMatch(Files::exists);
        assertThat(new DirectoryStore(elsewhere).list()).containsExactly(0L);
    }

    @Test
    void otherPeoplesDirectoriesAreLeftAsTheyAre() throws IOException {
        Files.writeString(Files.createDirectories(state).resolve("rejects.csv"), "theirs");

        assertRefused(job -> {}, "holds other files, such as rejects.csv");
        assertRefused(job -> job.fresh = true, "holds other files");
        assertThat(state.toFile().list()).containsExactly("rejects.csv");

        state = state.resolve("rejects.csv");
        assertRefused(job -> job.fresh = true, "it is a file");
    }

    @Test
    void whateverAKillLeftBesideADraftIsStartedAfresh() throws IOException {
        // A kill while making or discarding leaves the draft, and some subset of these.
        List<String> names = List.of(
                StateFiles.MANIFEST,
                "rejects.csv",
                "stormfold.link",
                "lane/000000000000",
                "lane/000000000001",
                "lane/abc.tmp",
                "lane/reached");
        for (int subset = 0; subset < 1 << names.size(); subset++) {
            state = directory.resolve("state" + subset);
            Files.createDirectories(state.resolve("lane"));
            Files.writeString(state.resolve(StateFiles.DRAFT), "half");
            for (int i = 0; i < names.size(); i++) {
                if ((subset >> i & 1) == 1) {
                    Files.writeString(state.resolve(names.get(i)), "old");
                }
            }

            assertThat(start(job -> {}, SECOND)).isEqualTo(SECOND);
            assertThat(state.toFile().list())
                    .containsExactlyInAnyOrder(StateFiles.LOCK, StateFiles.MANIFEST, "lane", "shard");
            assertThat(journal("lane").load().log()).isEmpty();
        }
    }

    @Test
    void aKillAfterDiscardingDoesNotBringTheOldStateBack() {
        start(job -> {}, FIRST);
        Job fresh = new Job();
        fresh.fresh = true;
        StateDirectory.lock(fresh.plan()).close();

        assertThat(start(job -> job.logic = "other", SECOND)).isEqualTo(SECOND);
    }

    @Test
    void halfWrittenSavesAreSweptAway() throws IOException {
        start(job -> {}, FIRST);
        Path aside = Files.createFile(state.resolve("shard/5eed.tmp"));

        assertThat(start(job -> {}, SECOND)).isEqualTo(FIRST);
        assertThat(aside).doesNotExist();
    }

    @Test
    void aSecondRunIsRefusedUnderAnyNameAndDiscardsNothing() throws IOException {
        start(job -> {}, FIRST);
        try (StateDirectory.Lock held = StateDirectory.lock(new Job().plan())) {
            state = Files.createSymbolicLink(directory.resolve("alias"), state);
            assertFails(JobException.Kind.FAILED, () -> start(job -> job.fresh = true, SECOND), "is in use");
        }
        assertThat(start(job -> {}, SECOND)).isEqualTo(FIRST);
    }

    @Test
    void anInputThatIsReadOnceIsRefused() {
        assertRefused(job -> job.source = new Input("stdin", false, false), "cannot have state");
        assertThat(state).doesNotExist();
    }

    @Test
    void onlyItsOwnerMayLookInside() throws IOException {
        start(job -> {}, FIRST);

        for (Path folder : Stream.of(state, state.resolve("shard")).toList()) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                    .isEqualTo("rwx------");
        }
    }

    @Test
    void aFileSystemWithNoHardLinksIsRefused() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(directory.resolve("disk.zip"), Map.of("create", true))) {
            assertFails(
                    JobException.Kind.INVALID,
                    () -> StateDirectory.prepare(new Job().plan(), zip.getPath("/state"), FIRST, PARTS),
                    "no hard links");
        }
    }

    private Shape start(Consumer<Job> change, Shape wanted) {
        Job job = new Job();
        change.accept(job);
        try (StateDirectory.Lock held = StateDirectory.lock(job.plan())) {
            Shape shape = StateDirectory.prepare(job.plan(), wanted, PARTS);
            if (job.saves) {
                Journal journal = journal("lane");
                journal.load();
                journal.save(List.of(), false);
            }
            return shape;
        }
    }

    private Journal journal(String part) {
        return new Journal(new DirectoryStore(state.resolve(part)));
    }

    private void assertRefused(Consumer<Job> change, String... words) {
        assertFails(JobException.Kind.INVALID, () -> start(change, SECOND), words);
    }

    private static void assertFails(JobException.Kind kind, ThrowingCallable attempt, String... words) {
        assertThatThrownBy(attempt)
                .hasMessageContainingAll(words)
                .isInstanceOfSatisfying(
                        JobException.class, e -> assertThat(e.kind()).isEqualTo(kind));
    }
}
