package dev.stormfold.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.cluster.Cluster;
import dev.stormfold.cluster.ClusterJob;
import dev.stormfold.cluster.Status;
import dev.stormfold.config.JobFile;
import dev.stormfold.config.Overrides;
import dev.stormfold.core.run.Summary;
import dev.stormfold.integration.process.Command;
import dev.stormfold.topologies.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The commands and the Java API, on a real cluster. */
@ExtendWith(SharedCluster.class)
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class ClientTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Path PAGE = ROOT.resolve("docs/cluster.md");
    private static final Pattern EXAMPLE =
            Pattern.compile("^\\$ \\./stormfold (.*)\n((?:(?!\\$ |```).*\n)*)", Pattern.MULTILINE);

    @TempDir
    Path directory;

    private String nimbus;

    @BeforeEach
    void copyTheJob() throws IOException {
        nimbus = SharedCluster.get().nimbus();
        Files.createDirectories(directory.resolve("config/jobs"));
        for (String file : List.of("config/jobs/products.yaml", "config/jobs/products.csv")) {
            Files.copy(ROOT.resolve(file), directory.resolve(file));
        }
    }

    private String run(String line) throws Exception {
        try (Command command = Command.of(directory, line.replace("$NIMBUS", nimbus))) {
            return command.ends(0).out() + command.err();
        }
    }

    private String steady(String text) {
        return text.replace(directory.toString(), "/home/me")
                .replaceAll(" in \\d+\\.\\d\\d s\n", " in a while\n")
                .replaceAll("\\d+:\\d\\d:\\d\\d|127\\.0\\.0\\.1:\\d+|live-\\d+-\\d+|saved: .*", "…")
                .replaceAll("still waiting for the workers to start\n|the workers are still opening their tasks\n", "");
    }

    @Test
    void thePagesExamplesPrintWhatItShowsAndTheStoppedJobResumes() throws Exception {
        List<String> commands = new ArrayList<>();
        for (Matcher example = EXAMPLE.matcher(Files.readString(PAGE)); example.find(); ) {
            commands.add(example.group(1));
            if (example.group(1).startsWith("status")) {
                ClusterJob live = Cluster.at(nimbus).job("live");
                Waiting.until(
                        "the first refresh", () -> live.status().progress().read() == 8);
            }
            assertThat(steady(run(example.group(1)))).as(example.group(1)).isEqualTo(steady(example.group(2)));
        }
        assertThat(commands).hasSize(6);
        assertThat(Cluster.at(nimbus).list()).isEmpty();

        Files.writeString(directory.resolve("config/jobs/products.csv"), "kite,toys,9\n", StandardOpenOption.APPEND);
        String resume = commands.get(1).replace("$NIMBUS", nimbus).replace("--workers 1", "--workers 2 --wait");
        try (Command waiting = Command.of(directory, resume)) {
            waiting.await(() -> waiting.err().contains("following")
                    && Files.readString(directory.resolve("live.csv")).contains("toys,1,9,9.00"));
            assertThat(waiting.pressCtrlC().err()).contains("live is still on the cluster", "stormfold stop live");
        }
        assertThat(Cluster.at(nimbus).job("live").stop().orElseThrow().read()).isEqualTo(9);
    }

    @Test
    void aBadRowInAWorkerIsOneMessageAndFreesTheName() throws Exception {
        Files.writeString(directory.resolve("config/jobs/products.csv"), "kite,toys,dear\n", StandardOpenOption.APPEND);
        String line = "submit config/jobs/products.yaml --state state --output out.csv --workers 1 --wait --nimbus ";
        try (Command command = Command.of(directory, line + nimbus)) {
            assertThat(command.ends(1).err())
                    .contains("products.csv:10", "\"dear\"")
                    .doesNotContain("\tat ", "Exception");
        }
        assertThat(Cluster.at(nimbus).list()).isEmpty();
        assertThat(directory.resolve("out.csv")).doesNotExist();
    }

    @Test
    void thePagesJavaRunsAJob() throws Exception {
        Overrides overrides = new Overrides(List.of(), directory + "/out.csv", Map.of(), null, 0, Map.of(), false);
        Job job = Job.of(JobFile.read(directory.resolve("config/jobs/products.yaml"), overrides))
                .fresh();
        Path jar = Path.of(System.getProperty("stormfold.topology.jar"));
        Path state = directory.resolve("state");

        // The page shows from here.
        Cluster cluster = Cluster.at(nimbus).withJar(jar);
        ClusterJob running = cluster.submit(job.state(state).workers(2));
        Status status = running.status();
        Summary summary = running.await();
        // To here.

        assertThat(status.workers()).hasSize(2);
        assertThat(summary.read()).isEqualTo(8);
        assertThat(directory.resolve("out.csv")).content().contains("electronics,");
        assertThatThrownBy(running::status).hasMessageContaining("no longer on the cluster");
        String source =
                Files.readString(Path.of("src/test/java", getClass().getName().replace('.', '/') + ".java"));
        String shown = source.split(" *// (The page shows from|To) here.\n", -1)[1];
        assertThat(PAGE).content().contains(shown.replaceAll("(?m)^ +", ""));
    }
}
