package dev.stormfold.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.output.Output;
import dev.stormfold.core.run.Counts;
import dev.stormfold.topologies.testing.JobDriver;
import dev.stormfold.topologies.testing.LiveJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Time in jobs that follow, in the cases that other stream processors have got wrong. A file stands for a partition. */
@ParameterizedClass
@ValueSource(longs = {1, 2, 3})
class FollowingTest {
    private static final String MINUTES = "window: {time: t, size: 1m, lateness: 0}\n";
    private static final String COUNT = "map: {key: k}\nreduce: {n: count(*)}\n";

    @Parameter
    long seed;

    @TempDir
    Path folder;

    private Jobs jobs;
    private Path file;

    @BeforeEach
    void makeInput() throws IOException {
        jobs = new Jobs(folder);
        Files.createDirectory(folder.resolve("in"));
        file = jobs.write("in/a.csv", "t,k\n");
    }

    private LiveJob<List<Object>> follow(String steps) {
        return JobDriver.withFaults(seed)
                .at(Instant.parse("2025-03-01T12:00:00Z"))
                .start(jobs.plan("input: in\nfollow: true\nstate: state\nrejects: rejects.csv\n" + steps)
                        .withOutput(new Output.Caller()));
    }

    private static String rows(String... times) {
        StringBuilder text = new StringBuilder();
        for (String time : times) {
            text.append("2025-03-01 ").append(time).append('\n');
        }
        return text.toString();
    }

    /** Such as "10:00 a 2". */
    private static List<String> shown(List<List<Object>> rows) {
        return rows.stream()
                .map(row -> row.get(0).toString().substring(11, 16) + " " + row.get(2) + " " + row.get(3))
                .toList();
    }

    private static void assertCounts(LiveJob<?> live, long read, long filtered, long rejected, long late) {
        Counts counts = live.stop().stages().get(0);
        assertThat(counts.addUp()).isTrue();
        assertThat(counts)
                .extracting("read", "filtered", "rejected", "late")
                .containsExactly(read, filtered, rejected, late);
    }

    @Test
    void aSilentFileHoldsWindowsOpenOnlyUntilItIsIdle() {
        jobs.write("in/b.csv", "t,k\n" + rows("10:00:00,b"));
        try (LiveJob<List<Object>> live = follow(MINUTES + COUNT)) {
            live.append(file, rows("10:00:10,a")).advance(Duration.ofSeconds(40));
            live.append(file, rows("10:05:00,a")).settle();
            assertThat(live.closed()).isEmpty();

            live.advance(Duration.ofSeconds(25));

            assertThat(shown(live.closed())).containsExactly("10:00 a 1", "10:00 b 1");
            assertCounts(live, 3, 0, 0, 0);
        }
    }

    @Test
    void aFileThatNeverHadARowHoldsNothingBackOnceIdle() {
        jobs.write("in/b.csv", "t,k\n");
        try (LiveJob<List<Object>> live = follow(MINUTES + COUNT)) {
            live.append(file, rows("10:00:10,a", "10:05:00,a")).advance(Duration.ofSeconds(61));

            assertThat(shown(live.closed())).containsExactly("10:00 a 1");
            assertCounts(live, 2, 0, 0, 0);
        }
    }

    @Test
    void aReaderWithNoFileHoldsNothingBack() {
        try (LiveJob<List<Object>> live = follow(MINUTES + COUNT + "parallelism: {read: 3}\n")) {
            live.append(file, rows("10:00:10,a", "10:05:00,a")).settle();

            assertThat(shown(live.closed())).containsExactly("10:00 a 1");
            assertCounts(live, 2, 0, 0, 0);
        }
    }

    @Test
    void aFileWithUnreadRowsIsNeverIdle() {
        Path other = jobs.write("in/b.csv", "t,k\n" + rows("10:00:00,b"));
        try (LiveJob<List<Object>> live = follow(MINUTES + COUNT)) {
            live.settle().stop();
            live.append(file, rows("10:05:00,a"))
                    .append(other, rows("10:00:30,b").repeat(500));

            live.advance(Duration.ofHours(1)).resume().settle();

            assertThat(shown(live.results())).containsExactly("10:00 b 501", "10:05 a 1");
            assertCounts(live, 502, 0, 0, 0);
        }
    }

    @Test
    void filteredRowsMoveTime() {
        try (LiveJob<List<Object>> live = follow(MINUTES + "where: k = 'a'\n" + COUNT)) {
            live.append(file, rows("10:00:10,a", "10:05:00,b", "10:06:00,b")).settle();

            assertThat(shown(live.closed())).containsExactly("10:00 a 1");
            assertCounts(live, 3, 2, 0, 0);
        }
    }

    @Test
    void aRowTooFarAheadIsRejectedAndDoesNotMoveTime() {
        try (LiveJob<List<Object>> live = follow(MINUTES + COUNT)) {
            live.append(file, rows("10:00:10,a") + "2999-01-01,a\n" + rows("10:00:20,a", "10:01:05,a"))
                    .settle();

            assertThat(shown(live.results())).containsExactly("10:00 a 2", "10:01 a 1");
            assertThat(shown(live.closed())).containsExactly("10:00 a 2");
            assertCounts(live, 4, 0, 1, 0);
        }
        assertThat(folder.resolve("rejects.csv"))
                .content()
                .containsOnlyOnce("2999-01-01,a")
                .contains("ahead");
    }

    @Test
    void theLastWindowShowsAndStaysOpenThroughSilenceAndAStop() {
        try (LiveJob<List<Object>> live = follow(MINUTES + COUNT)) {
            live.append(file, rows("10:00:10,a", "10:00:20,a")).settle();
            assertThat(shown(live.results())).containsExactly("10:00 a 2");

            live.advance(Duration.ofDays(1)).stop();
            live.resume().append(file, rows("10:00:30,a")).settle();

            assertThat(shown(live.results())).containsExactly("10:00 a 3");
            assertThat(live.closed()).isEmpty();
            assertCounts(live, 3, 0, 0, 0);
        }
    }

    @Test
    void onlyClosedWindowsAreFinalAndLaterRowsAreSetAside() {
        try (LiveJob<List<Object>> live = follow("window: {time: t, size: 1m, lateness: 10s, emit: final}\n" + COUNT)) {
            live.append(file, rows("10:00:10,a", "10:01:09,a", "10:00:50,a")).settle();
            assertThat(live.results()).isEmpty();

            live.append(file, rows("10:01:10,a", "10:00:55,straggler")).settle();

            assertThat(shown(live.results())).containsExactly("10:00 a 2");
            assertCounts(live, 5, 0, 0, 1);
        }
        assertThat(folder.resolve("rejects.csv")).content().contains("straggler", "2025-03-01T10:00:00Z");
    }

    @Test
    void windowsOfArrivalGoByTheClock() {
        try (LiveJob<List<Object>> live = follow("window: {arrival: true, size: 1h}\n" + COUNT)) {
            live.append(file, ",a\n,a\n")
                    .advance(Duration.ofHours(2))
                    .append(file, ",a\n")
                    .settle();

            assertThat(shown(live.results())).containsExactly("12:00 a 2", "14:00 a 1");
            assertCounts(live, 3, 0, 0, 0);
        }
    }

    @Test
    void aCorrectionMovesARowToAnotherWindowAndAnotherCategory() {
        jobs.write("kinds.csv", "sku,k\n1,fruit\n2,tea\n");
        jobs.write("in/a.csv", "t,id,sku\n");
        try (LiveJob<List<Object>> live =
                follow("latest: id\nlookup: {input: kinds.csv, by: sku}\nwindow: {time: t, size: 1m}\n" + COUNT)) {
            live.append(file, rows("10:00:10,x,1", "10:00:20,y,2")).settle();
            live.crash().resume(3).append(file, rows("10:01:10,x,2")).settle();

            assertThat(shown(live.results())).containsExactly("10:00 tea 1", "10:01 tea 1");
            assertThat(live.stop().stages().get(0).superseded()).isOne();
        }
    }
}
