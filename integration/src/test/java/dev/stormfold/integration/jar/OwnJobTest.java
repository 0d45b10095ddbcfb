package dev.stormfold.integration.jar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.integration.cluster.SharedCluster;
import dev.stormfold.integration.cluster.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Builds {@code examples/own-job} by its own pom against installed artifacts, as a user does, and submits its jar. */
@ExtendWith(SharedCluster.class)
class OwnJobTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final String VERSION = System.getProperty("stormfold.version");
    private static final String TAKINGS = "shop,sales,total\nDhaka,3,41.90\nSylhet,2,32.25\n";

    @TempDir
    static Path folder;

    private static Path project;
    private static Path jar;
    private static Programs programs;

    @BeforeAll
    static void buildAndRunItLocally() throws Exception {
        project = folder.resolve("own-job");
        jar = project.resolve("target/sales-topology.jar");
        programs = new Programs(project);
        new Programs(folder).run(List.of("cp", "-R", ROOT.resolve("examples/own-job") + "", project + ""));

        String printed = programs.run(List.of(
                System.getProperty("maven.home") + "/bin/mvn",
                "--batch-mode",
                "-Dmaven.repo.local=" + install(),
                "package",
                "exec:java",
                "-Dexec.args=sales.csv local.csv"));

        assertThat(printed).contains("Tests run: 1, Failures: 0", "6 rows read");
        assertThat(project.resolve("local.csv")).hasContent(TAKINGS);
    }

    /** JUnit would warn of each. */
    @AfterAll
    static void removeTheLinks() throws IOException {
        try (Stream<Path> groups = Files.list(folder.resolve("repository"))) {
            for (Path link : groups.filter(Files::isSymbolicLink).toList()) {
                Files.delete(link);
            }
        }
    }

    /** A repository that has this build's artifacts. It links to the user's for all others, and puts none of ours there. */
    private static Path install() throws IOException {
        Path repository = folder.resolve("repository");
        Path users = Path.of(System.getProperty("localRepository"));
        Path group = Files.createDirectories(repository.resolve("dev/stormfold"));
        try (Stream<Path> groups = Files.list(users)) {
            for (Path other : groups.filter(other -> !other.endsWith("dev")).toList()) {
                Files.createSymbolicLink(repository.resolve(other.getFileName()), other);
            }
        }
        Path built = ROOT.resolve("topology-jar")
                .relativize(Jars.TOPOLOGY.normalize().getParent());
        install(ROOT.resolve("pom.xml"), group, "stormfold", ".pom");
        install(ROOT.resolve("topology-jar/pom.xml"), group, "stormfold-topology", ".pom");
        install(Jars.TOPOLOGY, group, "stormfold-topology", ".jar");
        for (String module : List.of("core", "spouts", "bolts", "topologies", "local-runner")) {
            String artifact = "stormfold-" + module;
            install(ROOT.resolve(module).resolve("pom.xml"), group, artifact, ".pom");
            install(
                    ROOT.resolve(module).resolve(built).resolve(artifact + "-" + VERSION + ".jar"),
                    group,
                    artifact,
                    ".jar");
        }
        return repository;
    }

    private static void install(Path file, Path group, String artifact, String extension) throws IOException {
        Path place = Files.createDirectories(group.resolve(artifact).resolve(VERSION));
        Files.copy(file, place.resolve(artifact + "-" + VERSION + extension));
    }

    @Test
    void itsJarAddsOnlyItsOwnClasses() throws Exception {
        List<String> ours = Jars.names(Jars.TOPOLOGY);

        assertThat(Jars.names(jar).stream().filter(name -> name.endsWith(".class") && !ours.contains(name)))
                .isNotEmpty()
                .allMatch(name -> name.startsWith("com/example/sales/"));
    }

    @Test
    void itsMainSubmitsIt() throws Exception {
        assertThat(programs.stormJar(jar, "com.example.sales.Main sales.csv cluster.csv state"))
                .contains("6 rows read");
        assertThat(project.resolve("cluster.csv")).hasContent(TAKINGS);
    }

    @Test
    void fluxSubmitsIt() throws Exception {
        String described = Files.readString(project.resolve("flux.yaml"));
        Files.writeString(
                project.resolve("here.yaml"),
                described.replace("/shared/state/", "").replace("/shared/", ""));

        programs.flux(jar, "topology.workers=1", "here.yaml");

        Waiting.until("the result", () -> Files.exists(project.resolve("takings.csv")));
        assertThat(project.resolve("takings.csv")).hasContent(TAKINGS);
        assertThat(programs.stormfold("stop sales")).contains("read 6 = 5 mapped + 1 filtered");
    }
}
