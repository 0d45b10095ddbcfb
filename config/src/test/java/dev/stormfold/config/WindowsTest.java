package dev.stormfold.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Windows of bounded jobs, in the cases that other stream processors have got wrong. */
class WindowsTest {
    private static final String HEADER = "window_start,window_end,k,n\n";

    private Jobs jobs;

    @BeforeEach
    void makeFolder(@TempDir Path folder) {
        jobs = new Jobs(folder);
    }

    private String count(String window, String... rows) {
        jobs.write("in.csv", "t,k\n" + String.join("\n", rows) + "\n");
        String result = jobs.run("input: in.csv\nwindow: {" + window + "}\nmap: {key: k}\nreduce: {n: count(*)}\n");
        assertThat(jobs.summary.stages().get(0))
                .extracting("read", "mapped", "aggregated", "late")
                .containsExactly((long) rows.length, (long) rows.length, (long) rows.length, 0L);
        return result;
    }

    @Test
    void aTimeInTheFarFutureGetsItsOwnWindowAndMakesNothingLate() {
        assertThat(count(
                        "time: t, size: 1m, lateness: 0",
                        "2025-03-01 10:00:10,a",
                        "2999-01-01,a",
                        "2025-03-01 10:00:20,a",
                        "2025-03-01 10:01:05,a"))
                .isEqualTo(HEADER + """
                        2025-03-01T10:00:00Z,2025-03-01T10:01:00Z,a,2
                        2025-03-01T10:01:00Z,2025-03-01T10:02:00Z,a,1
                        2999-01-01T00:00:00Z,2999-01-01T00:01:00Z,a,1
                        """);
    }

    @Test
    void theLastWindowIsPublished() {
        assertThat(count("time: t, size: 1m, emit: final", "2025-03-01 10:00:10,a", "2025-03-01 10:00:20,a"))
                .isEqualTo(HEADER + "2025-03-01T10:00:00Z,2025-03-01T10:01:00Z,a,2\n");
    }

    @Test
    void aDayMayLastTwentyThreeHoursOrTwentyFive() {
        String days = "time: t, size: 1d, zone: Europe/Berlin";

        assertThat(count(days, "2025-03-29T23:00Z,a", "2025-03-30T21:59Z,a", "2025-03-30T22:00Z,a"))
                .isEqualTo(HEADER + """
                2025-03-30T00:00:00+01:00,2025-03-31T00:00:00+02:00,a,2
                2025-03-31T00:00:00+02:00,2025-04-01T00:00:00+02:00,a,1
                """);
        assertThat(count(days, "2025-10-25T22:00Z,a", "2025-10-26T22:59Z,a", "2025-10-26T23:00Z,a"))
                .isEqualTo(HEADER + """
                2025-10-26T00:00:00+02:00,2025-10-27T00:00:00+01:00,a,2
                2025-10-27T00:00:00+01:00,2025-10-28T00:00:00+01:00,a,1
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            time: t, size: 1 month, zone: Asia/Dhaka | 2024-01-31T18:00Z   | 2024-02-01T00:00:00+06:00,2024-03-01T00:00:00+06:00
            time: t, size: 1y                        | 2024-12-31          | 2024-01-01T00:00:00Z,2025-01-01T00:00:00Z
            time: t, size: 1w                        | 2025-03-02 23:59    | 2025-02-24T00:00:00Z,2025-03-03T00:00:00Z
            time: t, size: 1h, zone: Asia/Kathmandu  | 2025-03-01 10:10    | 2025-03-01T10:00:00+05:45,2025-03-01T11:00:00+05:45
            time: t, size: 1d, zone: -05:00          | 1969-12-31          | 1969-12-31T00:00:00-05:00,1970-01-01T00:00:00-05:00
            time: t, size: 1 Day                     | 2025-03-01 10:10    | 2025-03-01T00:00:00Z,2025-03-02T00:00:00Z
            time: to_timestamp(t), size: 1m          | 1740823259.9        | 2025-03-01T10:00:00Z,2025-03-01T10:01:00Z
            time: epoch_ms(t), size: 250ms           | 1740823200300       | 2025-03-01T10:00:00.250Z,2025-03-01T10:00:00.500Z
            """)
    void aWindowFollowsTheCalendarOfItsZone(String window, String time, String edges) {
        assertThat(count(window, time + ",a")).isEqualTo(HEADER + edges + ",a,1\n");
    }

    @Test
    void sessionsMergeTheSameInEveryOrder() {
        List<String> rows = new ArrayList<>();
        for (String row : List.of("00,a", "08,a", "04,a", "00,b", "05,b")) {
            rows.add("2025-03-01 10:" + row);
        }

        inEveryOrder(
                rows,
                0,
                order -> assertThat(count("time: t, gap: 5m", order))
                        .as(String.join(" ", order))
                        .isEqualTo(HEADER + """
                2025-03-01T10:00:00Z,2025-03-01T10:05:00Z,b,1
                2025-03-01T10:00:00Z,2025-03-01T10:13:00Z,a,3
                2025-03-01T10:05:00Z,2025-03-01T10:10:00Z,b,1
                """));
    }

    private static void inEveryOrder(List<String> rows, int fixed, Consumer<String[]> check) {
        if (fixed == rows.size()) {
            check.accept(rows.toArray(String[]::new));
        }
        for (int i = fixed; i < rows.size(); i++) {
            Collections.swap(rows, fixed, i);
            inEveryOrder(rows, fixed + 1, check);
            Collections.swap(rows, fixed, i);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"t,k,x\n", "t,k,x\n2025-03-01,a,0\n"})
    void noRowsGiveAHeaderAloneUnlessAllRowsAreOneGroup(String input) {
        jobs.write("in.csv", input);
        String job = "input: in.csv\nwhere: x > 0\nreduce: {n: count(*), total: sum(x)}\n";

        assertThat(jobs.run(job)).isEqualTo("n,total\n0,\n");
        assertThat(jobs.run(job + "latest: k\n")).isEqualTo("n,total\n0,\n");
        assertThat(jobs.run(job + "map: {key: k}\n")).isEqualTo("k,n,total\n");
        for (String window : List.of("time: t, size: 1m", "time: t, gap: 1m", "count: 2", "arrival: true, size: 1s")) {
            assertThat(jobs.run(job + "window: {" + window + "}\n"))
                    .as(window)
                    .isEqualTo("window_start,window_end,n,total\n");
        }
    }

    @Test
    void everyTimeOfAJobIsInTheZoneOfItsWindow() {
        jobs.write("in.csv", "t,due\n2025-03-01 01:00,2025-03-01T20:00Z\n2025-02-28 23:00,\n");

        assertThat(jobs.run("""
                input: in.csv
                columns: {due: timestamp}
                window: {time: t, size: 1 year, zone: Asia/Dhaka}
                where: t >= '2025-03-01'
                stages:
                  - reduce: {due: max(due), hour: max(hour(t))}
                  - map: {key: [due, hour, {day: date(due)}, {year: year(window_start)}]}
                """)).isEqualTo("""
                window_start,window_end,due,hour,day,year
                2025-01-01T00:00:00+06:00,2026-01-01T00:00:00+06:00,2025-03-02T02:00:00+06:00,1,2025-03-02,2025
                """);
    }

    @Test
    void sessionsAreRankedInALaterStage() {
        jobs.write("in.csv", "t,k\n2025-03-01 10:00,a\n2025-03-01 10:00,b\n2025-03-01 10:03,b\n");

        assertThat(jobs.run("""
                input: in.csv
                window: {time: t, gap: 5m}
                stages:
                  - map: {key: k}
                  - map: {key: k}
                    reduce:
                      minutes: max(date_diff('minute', window_start, window_end))
                    top: {n: 1, by: minutes}
                """)).isEqualTo("k,minutes\nb,8\n");
    }

    @Test
    void aBareNumberIsNoTime() {
        assertThatThrownBy(() -> count("time: t, size: 1m", "1740823200,a"))
                .hasMessageContainingAll("in.csv:2", "to_timestamp(t)", "epoch_ms(t)");
    }
}
