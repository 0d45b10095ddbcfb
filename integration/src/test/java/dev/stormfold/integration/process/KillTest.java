package dev.stormfold.integration.process;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills real runs at moments that a seed picks, and compares the end with a clean run's. {@code -Dseed=N} picks others. */
class KillTest {
    private static final String LANE = "input-1-lane-0";
    private static final String HEADER = "id,revision,shop,price,sold_at\n";
    private static final String SMALL_CHUNKS = "storm: {stormfold.chunk.bytes: 4000, stormfold.budget.bytes: 8000}\n";
    private static final String CORRECTED_WINDOWS = """
            input: sales.csv
            refresh: 20ms
            shards: 3
            latest: {by: id, order: revision}
            window: {time: sold_at, size: 20m, slide: 10m, lateness: 10m}
            stages:
              - map: {key: shop}
                reduce: {sales: count(*), total: sum(price)}
              - map: {key: {busy: sales % 2}}
                reduce: {shops: count(*), least: min(total), most: max(total)}
            """ + SMALL_CHUNKS;

    private final Random random = new Random(Long.getLong("seed", 1));

    @TempDir
    Path directory;

    @Test
    void aBoundedJobResumesAtOtherParallelismToTheSameBytes() throws Exception {
        Files.writeString(directory.resolve("job.yaml"), """
                input: sales.csv
                stages:
                  - map: {key: [shop, id]}
                    reduce: {rows: count(*), total: sum(price), newest: max(revision)}
                  - map: {key: shop}
                    reduce: {rows: sum(rows), middle: median(total), revisions: sum(newest)}
                """ + SMALL_CHUNKS);
        Files.writeString(directory.resolve("sales.csv"), HEADER + sales(40_000));
        Command clean = Command.run(directory, "--output clean.csv --rejects clean-bad.csv", 0);
        String arguments = "--state state --output out.csv --rejects bad.csv --parallelism ";

        for (int tasks : List.of(2, 5, 1)) {
            try (Command run = new Command(directory, arguments + tasks)) {
                long saves = run.saves(LANE) + 1 + random.nextInt(40);
                run.await(() -> run.saves(LANE) >= saves);
                run.kill();
            }
            assertThat(directory.resolve("out.csv")).doesNotExist();
        }
        // The last kill falls while one stage hands its result to the next.
        try (Command run = new Command(directory, arguments + 3)) {
            run.await(() -> run.saves("stage-2-shard-0") > 1);
            run.kill();
        }

        // A finished job publishes again.
        for (int tasks : List.of(1, 2)) {
            Command last = Command.run(directory, arguments + tasks, 0);
            assertThat(directory.resolve("out.csv")).hasSameBinaryContentAs(directory.resolve("clean.csv"));
            assertThat(directory.resolve("bad.csv")).hasSameBinaryContentAs(directory.resolve("clean-bad.csv"));
            assertThat(counts(last)).hasSize(2).isEqualTo(counts(clean));
            Files.delete(directory.resolve("out.csv"));
        }
        try (var files = Files.walk(directory.resolve("state"))) {
            assertThat(files).noneMatch(file -> file.toString().endsWith(".tmp"));
        }
    }

    @Test
    void aFollowedFileGivesTheFilesOfACleanRun() throws Exception {
        follow("clean.csv", "out.csv", () -> rowsOfFiles("clean.csv"), () -> rowsOfFiles("out*.csv"));

        assertThat(rowsOfFiles("out.2*.csv")).as("closed windows").hasSizeGreaterThan(10);
    }

    @Test
    void aFollowedFileGivesTheTableOfACleanRun() throws Exception {
        follow(
                "jdbc:sqlite:clean.db",
                "jdbc:sqlite:out.db",
                () -> rowsOfTable("clean.db"),
                () -> rowsOfTable("out.db"));
    }

    private void follow(String cleanOutput, String output, Callable<List<String>> clean, Callable<List<String>> shown)
            throws Exception {
        int rows = 6000;
        String text = sales(rows);
        Path input = Files.writeString(directory.resolve("sales.csv"), HEADER + text);
        Files.writeString(directory.resolve("job.yaml"), CORRECTED_WINDOWS);
        Command.run(directory, "--rejects clean-bad.csv --output " + cleanOutput, 0);
        List<String> expected = clean.call();
        Files.writeString(input, HEADER);
        String arguments = "--follow --state state --output " + output + " --parallelism ";

        int[] written = {0};
        for (int tasks : List.of(2, 5, 1, 3)) {
            try (Command run = new Command(directory, arguments + tasks)) {
                int from = written[0];
                int to = from + text.length() / 8 + random.nextInt(text.length() / 10);
                long saves = run.saves("sink");
                long[] seen = {run.saves(LANE)};
                // The file grows by pieces that end anywhere in a line, for as long as the job keeps saving.
                run.await(() -> {
                    if (run.saves(LANE) > seen[0] || written[0] == from) {
                        seen[0] = run.saves(LANE);
                        int end = Math.min(to, written[0] + 200 + random.nextInt(6000));
                        Files.writeString(input, text.substring(written[0], end), APPEND);
                        written[0] = end;
                    }
                    return written[0] == to && run.saves("sink") > saves;
                });
                run.kill();
            }
        }

        try (Command run = new Command(directory, arguments + 2)) {
            Files.writeString(input, text.substring(written[0]), APPEND);
            run.await(() -> shown.call().equals(expected));
            assertThat(run.pressCtrlC().err()).contains("read 6,000 = ", " 0 late");
        }
        assertThat(shown.call()).hasSizeGreaterThan(10).isEqualTo(expected);
        assertThat(Files.readAllLines(directory.resolve("state/rejects.csv")))
                .hasSizeGreaterThan(10)
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(directory.resolve("clean-bad.csv")));
    }

    /** A row every two seconds. Some correct one of the last few minutes, and some have a cell too many. */
    private String sales(int rows) {
        StringBuilder text = new StringBuilder();
        Instant start = Instant.parse("2025-03-01T22:00:00Z");
        for (int row = 0; row < rows; row++) {
            // The last row is in a window of its own, so that a result which has it has them all.
            int id = row == rows - 1
                    ? row + 1000
                    : random.nextInt(4) == 0 ? Math.max(0, row - random.nextInt(100)) : row;
            text.append(
                    id + "," + random.nextInt(3) + ",shop" + random.nextInt(9) + "," + random.nextInt(10_000) / 100.0);
            text.append("," + start.plusSeconds(2L * id) + (row % 211 == 7 ? ",extra\n" : "\n"));
        }
        return text.toString();
    }

    private static List<String> counts(Command run) throws IOException {
        return run.err().lines().filter(line -> line.contains(" mapped + ")).toList();
    }

    private List<String> rowsOfFiles(String glob) throws IOException {
        List<String> rows = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, glob)) {
            for (Path file : files) {
                Files.readAllLines(file).stream().skip(1).forEach(rows::add);
            }
        }
        return rows.stream().sorted().toList();
    }

    private List<String> rowsOfTable(String file) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + directory.resolve(file));
                Statement statement = database.createStatement();
                ResultSet found = statement.executeQuery("select concat_ws(',', window_start, window_end, busy, shops,"
                        + " least, most) from job order by 1")) {
            while (found.next()) {
                rows.add(found.getString(1));
            }
        }
        return rows;
    }
}
