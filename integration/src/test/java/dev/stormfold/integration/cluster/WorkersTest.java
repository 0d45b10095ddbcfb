package dev.stormfold.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.cluster.Cluster;
import dev.stormfold.cluster.ClusterJob;
import dev.stormfold.core.board.Progress;
import dev.stormfold.dev.StormCluster;
import dev.stormfold.integration.process.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What real workers tell, are given and keep others from. */
@ExtendWith(SharedCluster.class)
class WorkersTest {
    private static final String JOB = """
            name: watched
            input: in
            state: state
            output: out.csv
            window: {time: at, size: 1h, lateness: 0s}
            map: {key: kind}
            reduce: {total: sum(price)}
            storm:
              stormfold.worker.memory: 400
              topology.metrics.reporters:
                - {class: org.apache.storm.metrics2.reporters.CsvStormReporter, csv.log.dir: "%s", report.period: 1, report.period.units: SECONDS}
            """;

    private static final String ROWS = """
            at,kind,price
            2025-01-01T00:10:00Z,a,1
            2025-01-01T02:10:00Z,a,2
            2025-01-01T02:20:00Z,b,many
            2025-01-01T00:20:00Z,a,4
            """;

    @TempDir
    Path directory;

    @Test
    void aJobIsMeasuredAndHoldsItsStateUntilItIsKilled() throws Exception {
        StormCluster storm = SharedCluster.get();
        Path metrics = Files.createDirectory(directory.resolve("metrics"));
        Files.writeString(directory.resolve("job.yaml"), JOB.formatted(metrics));
        Files.writeString(Files.createDirectory(directory.resolve("in")).resolve("a.csv"), ROWS);
        String submit = "submit job.yaml --follow --workers 2 --nimbus " + storm.nimbus();
        run(submit, 0);

        assertThat(storm.awaitWorkers("watched", 2))
                .allSatisfy(worker -> assertThat(heapOption(worker)).isEqualTo("-Xmx400m"));
        assertThat(run("run job.yaml --follow --fresh", 1)).contains("is in use by the topology \"watched-");
        awaitAllRows(storm);
        Waiting.until(
                "the rows reach Storm's metrics",
                () -> lastReading(metrics, "sink", "stormfold-rows").equals("4"));

        storm.killTopologies();
        run(submit, 0);

        awaitAllRows(storm);
        assertThat(run("stop watched --nimbus " + storm.nimbus(), 0)).contains("read 4 = ");
        assertThat(directory).isDirectoryNotContaining("glob:**/.stormfold-*");
    }

    private static void awaitAllRows(StormCluster storm) throws Exception {
        ClusterJob job = Cluster.at(storm.nimbus()).job("watched");
        Waiting.until("all rows are counted", () -> {
            Progress progress = job.status().progress();
            return progress.read() == 4 && progress.watermark() != null && progress.done() == ROWS.length();
        });
        Progress progress = job.status().progress();
        assertThat(List.of(progress.rejected(), progress.late(), progress.lagBytes()))
                .containsExactly(1L, 1L, 0L);
        assertThat(progress.watermark()).isEqualTo("2025-01-01T02:00:00Z");
        assertThat(progress.stateBytes()).isPositive();
    }

    /** The last counts. */
    static String heapOption(StormCluster.Worker worker) {
        return Stream.of(ProcessHandle.of(worker.pid())
                        .orElseThrow()
                        .info()
                        .commandLine()
                        .orElseThrow()
                        .split(" "))
                .filter(word -> word.startsWith("-Xmx"))
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    private static String lastReading(Path metrics, String component, String name) throws IOException {
        try (Stream<Path> files = Files.list(metrics)) {
            Optional<Path> file = files.filter(each -> each.toString().contains("." + component + ".")
                            && each.toString().endsWith(name + ".csv"))
                    .findAny();
            return file.isEmpty() ? "" : Files.readString(file.get()).strip().replaceFirst("(?s).*,", "");
        }
    }

    private String run(String line, int exit) throws Exception {
        try (Command command = Command.of(directory, line)) {
            return command.ends(exit).err();
        }
    }
}
