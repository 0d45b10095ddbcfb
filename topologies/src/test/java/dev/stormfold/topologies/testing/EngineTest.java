package dev.stormfold.topologies.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.run.Counts;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Tuning;
import dev.stormfold.topologies.Job;
import dev.stormfold.topologies.Reducers;
import dev.stormfold.topologies.Results;
import dev.stormfold.topologies.Sinks;
import dev.stormfold.topologies.Sources;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the engine promises of counts, bad rows and output files, whatever happens to its messages. */
class EngineTest {
    private static final int SEEDS = 12;

    record Sale(String kind, long price) {}

    @TempDir
    Path directory;

    @Test
    void countsAndRejectsAreTheSameUnderAnyFaults() throws IOException {
        for (int file = 0; file < 3; file++) {
            sales("in/" + file + ".csv", 100, row -> "k" + row % 7 + "," + (row % 10 == 0 ? "bad" : row % 2));
        }
        Job job = Job.read(Sources.csv(path("in"), Sale.class))
                .filter(sale -> sale.price() > 0)
                .flatMap(sale -> List.of(sale.kind(), "all"))
                .map(kind -> kind)
                .reduce(Reducers.count())
                .write(Sinks.csv(path("out.csv")))
                .rejects(path("bad.csv"));
        List<String> places = IntStream.range(0, 30)
                .mapToObj(i -> path("in/" + i / 10 + ".csv") + "," + (i % 10 * 10 + 2))
                .toList();
        Set<String> outputs = new HashSet<>();

        for (int seed = 0; seed < SEEDS; seed++) {
            assertThat(JobDriver.withFaults(seed).run(job).stages())
                    .containsExactly(new Counts(300, 150, 120, 30, 0, 300, 300, 0, 8));
            assertThat(Files.readAllLines(path("bad.csv")).stream()
                            .skip(1)
                            .map(line -> line.substring(0, line.indexOf(",price"))))
                    .isEqualTo(places);
            outputs.add(Files.readString(path("out.csv")) + Files.readString(path("bad.csv")));
        }
        assertThat(outputs).singleElement().asString().contains("all,150\n");
    }

    @Test
    void theRejectsOfALaterStageAreInTheOrderOfItsRows() throws IOException {
        Job job = Job.read(Sources.counter(40))
                .map(n -> n)
                .keys()
                .then()
                .map(n -> 10 / (n % 2))
                .keys()
                .write(Sinks.csv(path("out.csv")))
                .rejects(path("bad.csv"));

        for (int seed = 0; seed < SEEDS; seed++) {
            JobDriver.withFaults(seed).run(job);
            assertThat(Files.readAllLines(path("bad.csv")).stream()
                            .skip(1)
                            .map(line -> line.substring(line.lastIndexOf(',') + 1)))
                    .isEqualTo(IntStream.range(0, 20).mapToObj(i -> "" + 2 * i).toList());
        }
    }

    @Test
    void theFirstBadRowIsReportedAndAnEarlierOutputStays() throws IOException {
        sales("in/0.csv", 100, row -> "k," + (row < 90 ? "1" : "bad"));
        sales("in/1.csv", 100, row -> "k,bad");
        Files.writeString(path("out.csv"), "earlier");
        Job job = totals("in").write(Sinks.csv(path("out.csv")));

        for (int seed = 0; seed < SEEDS; seed++) {
            JobDriver driver = JobDriver.withFaults(seed);
            assertThatThrownBy(() -> driver.run(job))
                    .hasMessageStartingWith(path("in/0.csv") + ":92: column \"price\"");
        }
        assertThat(path("out.csv")).hasContent("earlier");
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("in", "out.csv");
    }

    @Test
    void mostlyUniqueKeysAndManyRejectsSurviveLargeChunks() throws IOException {
        sales("in.csv", 40_000, row -> (10_000 + row % 15_000) + "," + (row % 4 == 0 ? "bad" : row));
        Map<Integer, Long> expected = new TreeMap<>();
        IntStream.range(0, 40_000)
                .filter(row -> row % 4 != 0)
                .forEach(row -> expected.merge(10_000 + row % 15_000, (long) row, Long::sum));
        Job job = totals("in.csv")
                .write(Sinks.csv(path("out.csv")))
                .rejects(path("bad.csv"))
                .setting(Tuning.CHUNK_BYTES, 200_000);

        for (int seed = 0; seed < 3; seed++) {
            assertThat(JobDriver.withFaults(seed).run(job).rejected()).isEqualTo(10_000);
            assertThat(Files.readAllLines(path("out.csv")).stream().skip(1).toList())
                    .isEqualTo(expected.entrySet().stream()
                            .map(sum -> sum.getKey() + "," + sum.getValue())
                            .toList());
            assertThat(Files.readAllLines(path("bad.csv")).stream()
                            .skip(1)
                            .map(line -> Integer.valueOf(line.split(",", 3)[1]))
                            .toList())
                    .isEqualTo(
                            IntStream.range(0, 10_000).mapToObj(i -> 4 * i + 2).toList());
        }
    }

    @Test
    void topDoesNotDependOnTheShards() throws IOException {
        sales("in.csv", 20, row -> "=k" + row + "," + row);
        Job guarded = totals("in.csv").top(2).write(Sinks.csv(path("out.csv")));
        Job faulty = totals("in.csv")
                .top(2)
                .finalize((kind, total) -> 1 / (total.intValue() - 17))
                .write(Sinks.csv(path("out.csv")));

        for (int tasks = 1; tasks <= 4; tasks++) {
            assertThat(JobDriver.create().run(guarded.parallelism(tasks)).guarded())
                    .isEqualTo(2);
            Job job = faulty.parallelism(tasks);
            assertThatThrownBy(() -> JobDriver.create().run(job)).hasMessageContaining("=k17");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "kind,price", "kind,price\r\n\r\n"})
    void emptyInputGivesTheHeaderOrOneRow(String content) throws IOException {
        Files.writeString(path("in.csv"), content);

        JobDriver.withFaults(1).run(totals("in.csv").columns("kind", "total").write(Sinks.csv(path("out.csv"))));

        assertThat(Files.readString(path("out.csv"))).isEqualTo("kind,total\n");
        assertThat(JobDriver.withFaults(1)
                        .collect(Job.read(Sources.csv(path("in.csv"), Sale.class))
                                .oneGroup()
                                .reduce(Reducers.count())
                                .values()))
                .containsExactly(0L);
    }

    @Test
    void anOutputThatIsAnInputIsRefusedUnderAnyName() throws IOException {
        Path input = sales("in.csv", 1, row -> "k,1");
        Job job = totals("in.csv").write(Sinks.csv(path("out.csv")));

        for (Path same : List.of(
                input, Files.createSymbolicLink(path("soft.csv"), input), Files.createLink(path("hard.csv"), input))) {
            assertThatThrownBy(() -> JobDriver.create().run(totals("in.csv").write(Sinks.csv(same))))
                    .hasMessageContaining("also an input");
            assertThatThrownBy(() -> JobDriver.create().run(job.rejects(same))).hasMessageContaining("also an input");
        }
        assertThatThrownBy(() -> JobDriver.create().run(job.rejects(path("./out.csv"))))
                .hasMessageContaining("the output as well");
    }

    @Test
    void aReplacedOutputKeepsItsLinkAndItsPermissions() throws IOException {
        sales("in.csv", 1, row -> "k,1");
        Path real = Files.setPosixFilePermissions(
                Files.createFile(path("real.csv")), PosixFilePermissions.fromString("rw-------"));

        JobDriver.create().run(totals("in.csv").write(Sinks.csv(Files.createSymbolicLink(path("out.csv"), real))));

        assertThat(real).content().endsWith("k,1\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-------");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskFailsTheRunEvenBehindAPrintStream() throws IOException {
        Path full = Path.of("/dev/full");
        sales("in.csv", 1, row -> "k,1");

        assertThatThrownBy(() -> JobDriver.create().run(totals("in.csv").write(Sinks.csv(full))))
                .hasMessageStartingWith("cannot write /dev/full: ");
        try (PrintStream stdout = new PrintStream(Files.newOutputStream(full), false, UTF_8);
                Run run = Run.open(InputStream.nullInputStream(), stdout)) {
            assertThatThrownBy(() -> JobDriver.create()
                            .run(totals("in.csv").write(Sinks.stdout()).plan(), run))
                    .hasMessageStartingWith("cannot write to stdout");
        }
    }

    private Results<String, BigDecimal> totals(String input) {
        return Job.read(Sources.csv(path(input), Sale.class))
                .map(Sale::kind, Sale::price)
                .reduce(Reducers.sum());
    }

    private Path sales(String name, int rows, IntFunction<String> row) throws IOException {
        Files.createDirectories(path(name).getParent());
        return Files.write(
                path(name),
                Stream.concat(Stream.of("kind,price"), IntStream.range(0, rows).mapToObj(row))
                        .toList());
    }

    private Path path(String name) {
        return directory.resolve(name);
    }
}
