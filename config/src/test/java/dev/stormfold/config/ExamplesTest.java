package dev.stormfold.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.JobException;
import dev.stormfold.core.plan.Folds;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.run.Run;
import dev.stormfold.topologies.testing.JobDriver;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the manual's examples, the shipped jobs, and jobs that meet the edges of their data. */
class ExamplesTest {
    private static final Path JOBS = Path.of("jobs");

    @TempDir
    Path folder;

    record Example(String job, String result) {}

    static List<Example> manual() throws IOException {
        String page =
                Files.readString(Path.of("../docs/job-files.md")) + Files.readString(Path.of("../docs/streams.md"));
        List<Example> examples = Pattern.compile("```yaml\n([^`]*)```\n\n```csv\n([^`]*)```")
                .matcher(page)
                .results()
                .map(match -> new Example(match.group(1), match.group(2)))
                .toList();
        assertThat(examples).as("every job has its result").hasSize(page.split("```yaml", -1).length - 1);
        return examples;
    }

    @ParameterizedTest
    @MethodSource("manual")
    void theManualsExamplesGiveWhatItShows(Example example) throws IOException {
        Files.createDirectory(folder.resolve("texts"));
        for (String name : List.of(
                "products.csv",
                "scores.csv",
                "orders.jsonl",
                "texts/english.txt",
                "sales.csv",
                "catalogue.csv",
                "posts.csv",
                "revisions.csv")) {
            Files.copy(JOBS.resolve(name), folder.resolve(name));
        }

        assertThat(run(example.job())).isEqualTo(example.result());
    }

    @Test
    void theManualNamesEveryReducer() throws IOException {
        String page = Files.readString(Path.of("../docs/job-files.md"));

        assertThat(Folds.names()).allMatch(name -> page.contains("`" + name + "(") || page.contains("`" + name + "`"));
    }

    @Test
    void productsAreTotalledByCategory() {
        assertThat(shipped("products", Map.of())).isEqualTo("""
                category,count,total,average
                electronics,2,7400,3700.00
                fruits,3,10.25,3.42
                vegetables,3,10.32,3.44
                """).isEqualTo(print(JobFile.bundled("products", false)));
    }

    @Test
    void onlyElectronicsAreExpensiveUnlessTheLimitIsLowered() {
        assertThat(shipped("expensive", Map.of())).endsWith("average\nelectronics,2,7400,3700.00\n");
        assertThat(shipped("expensive", Map.of("min", "5"))).endsWith("3700.00\nvegetables,1,5.32,5.32\n");
    }

    @Test
    void wordsAreCountedInFourLanguages() {
        assertThat(shipped("words", Map.of()))
                .startsWith("word,count\nthe,7\n")
                .contains("\nriver,3\n", "\nবৃষ্টি,4\n", "\nдождь,3\n", "\nyağmur,3\n")
                .isEqualTo(print(JobFile.bundled("words", false)));
    }

    @Test
    void ordersAreTotalledByCity() {
        assertThat(shipped("orders", Map.of())).isEqualTo("""
                city,orders,revenue,goods
                Dhaka,2,47,"[""rice"",""tea""]"
                Izmir,1,19.2,"[""figs"",""tea""]"
                Kazan,1,2.5,"[""tea""]"
                """);
    }

    @Test
    void schoolsAreSummarizedInTwoStages() {
        assertThat(shipped("schools", Map.of())).isEqualTo("""
                school,students,median,best,over_80
                Hillside,3,78,Anika,1
                Riverside,2,75.25,Daria,1
                """);
    }

    @Test
    void takingsAreByTheDaysOfDhakaFromAFileOrATopic() {
        assertThat(shipped("daily", Map.of())).isEqualTo("""
                window_start,window_end,category,sales,total
                2025-03-01T00:00:00+06:00,2025-03-02T00:00:00+06:00,electronics,1,1200
                2025-03-01T00:00:00+06:00,2025-03-02T00:00:00+06:00,fruits,1,10
                2025-03-01T00:00:00+06:00,2025-03-02T00:00:00+06:00,vegetables,1,1.2
                2025-03-02T00:00:00+06:00,2025-03-03T00:00:00+06:00,fruits,1,5
                2025-03-02T00:00:00+06:00,2025-03-03T00:00:00+06:00,vegetables,1,3.6
                2025-03-02T00:00:00+06:00,2025-03-03T00:00:00+06:00,,1,
                """);
        assertThat(JobFile.read(JOBS.resolve("kafka.yaml"), Overrides.NONE)
                        .upkeep()
                        .logic())
                .isEqualTo(JobFile.read(JOBS.resolve("daily.yaml"), Overrides.NONE)
                        .upkeep()
                        .logic());
    }

    @Test
    void aCorrectionLowersTheBestMean() {
        assertThat(shipped("corrections", Map.of())).isEqualTo("school,students,best\nHillside,2,80\nRiverside,1,70\n");
    }

    @Test
    void theCommonestWordsRollOn() {
        assertThat(shipped("rolling-words", Map.of()).replace("2025-03-01T", ""))
                .isEqualTo("""
                window_start,window_end,word,count
                09:59:54Z,10:00:03Z,rain,2
                09:59:54Z,10:00:03Z,and,1
                09:59:57Z,10:00:06Z,rain,3
                09:59:57Z,10:00:06Z,and,1
                10:00:00Z,10:00:09Z,river,4
                10:00:00Z,10:00:09Z,rain,3
                10:00:03Z,10:00:12Z,river,4
                10:00:03Z,10:00:12Z,on,2
                10:00:06Z,10:00:15Z,river,3
                10:00:06Z,10:00:15Z,on,1
                """);
    }

    @Test
    void aParameterIsAValueAndNeverSql() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "name\nx\nx' or 'a' = 'a\n");
        Path job = Files.writeString(
                folder.resolve("job.yaml"), "input: a.csv\nwhere: name = ${name}\nmap: {key: name}\n");

        assertThat(print(JobFile.read(job, with(Map.of("name", "x' or 'a' = 'a")))))
                .isEqualTo("name\nx' or 'a' = 'a\n");
    }

    @Test
    void everyReducerHasAnAnswerForNoRows() throws IOException {
        String reducers =
                "reduce: [count(*), count(distinct n), approx_count_distinct(n), sum(n), avg(n), stddev(n), median(n),"
                        + " \"approx_quantile(n, 0.5)\", \"min_by(n, n)\", list(n), string_agg(n)]\n";

        assertThat(run("input: {counter: 0}\n" + reducers)).endsWith("\n0,0,0,,,,,,,,\n");
        assertThat(run("input: {counter: 0}\nmap: {key: n}\nreduce: {rows: count(*)}\n"))
                .isEqualTo("n,rows\n");
    }

    @Test
    void reducersKeepTheirAnswersWhenKeysAreMostlyUnique() throws IOException {
        assertThat(run("""
                input: {counter: 60000}
                stages:
                  - map: {key: {k: n % 30000}}
                    reduce:
                      two: approx_count_distinct(n) * count(distinct n)
                      middle: median(n)
                      last: max_by(n, n)
                      all: list(n)
                      spread: var_pop(n)
                  - map: {each: all, key: [two, spread, {middle: middle - k, last: last - k}]}
                    reduce: {rows: count(distinct "all")}
                """)).isEqualTo("two,spread,middle,last,rows\n4,225000000,15000,30000,60000\n");
    }

    @Test
    void declaredTypesDecideOrderAndHeaderlessFilesTakeNames() throws IOException {
        Files.writeString(
                folder.resolve("a.txt"), "10;2024-03-01;[\"x\"]\n2;2023-12-31;[\"x\",\"y\"]\n2.0;2024-01-05;\n");

        assertThat(run("""
                input: {path: a.txt, separator: ";", header: [Size, day, tags]}
                columns: {size: number, day: date, tags: list}
                map: {key: size}
                reduce: {first: min(day), tags: sum(len(tags))}
                """)).isEqualTo("size,first,tags\n2,2023-12-31,2\n10,2024-03-01,1\n");
    }

    @Test
    void aWrongColumnIsReportedWhereTheJobNamesIt() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "name,price\nx,1\n");

        assertThatThrownBy(() -> run("input: a.csv\nreduce: {total: sum(prcie)}\n"))
                .hasMessageContaining("job.yaml:2:21: ")
                .hasMessageContaining("Did you mean \"price\"?")
                .hasFieldOrPropertyWithValue("kind", JobException.Kind.INVALID);
        assertThatThrownBy(() -> run("input: a.csv\ncolumns: {prcie: number}\nmap: {key: price}\n"))
                .hasMessageContaining("job.yaml:2:11: ");
    }

    @Test
    void aBadRowIsLeftOutOfEveryReducerOrStopsTheJob() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "name,price\nx,1\ny,free\nz,2\n");
        String job = "input: a.csv\nreduce: {rows: count(*), names: string_agg(name), total: sum(price)}\n";

        assertThatThrownBy(() -> run(job)).hasMessageContaining("a.csv:3").hasMessageContaining("free");
        assertThat(run(job + "rejects: bad.csv\n")).isEqualTo("rows,names,total\n2,\"x,z\",3\n");
        assertThat(folder.resolve("bad.csv")).content().contains("free");
    }

    private String run(String job) throws IOException {
        return print(JobFile.read(Files.writeString(folder.resolve("job.yaml"), job), Overrides.NONE));
    }

    private static String shipped(String name, Map<String, String> parameters) {
        return print(JobFile.read(JOBS.resolve(name + ".yaml"), with(parameters)));
    }

    private static Overrides with(Map<String, String> parameters) {
        return new Overrides(List.of(), null, parameters, null, 0, Map.of(), false);
    }

    private static String print(Plan plan) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Run run = Run.open(InputStream.nullInputStream(), new PrintStream(out, true, UTF_8))) {
            JobDriver.withFaults(1).run(plan, run);
        }
        return out.toString(UTF_8);
    }
}
