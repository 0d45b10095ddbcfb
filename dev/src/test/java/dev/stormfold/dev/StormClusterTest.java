package dev.stormfold.dev;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StormClusterTest {
    @Test
    void anOwnerThatIsKilledLeavesNoProcessAndNoFile(@TempDir Path temporary) throws Exception {
        Process owner = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + temporary,
                        "-cp",
                        System.getProperty("java.class.path"),
                        StormCluster.class.getName(),
                        "--no-kafka")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        List<ProcessHandle> started;
        try {
            assertThat(owner.inputReader().readLine()).matches("nimbus=127\\.0\\.0\\.1:\\d+");
            started = owner.children().toList();
            File[] homes = temporary.toFile().listFiles();
            List<ProcessHandle> daemons = Roll.living(homes[0].toPath().toRealPath());
            assertThat(daemons).hasSize(4).isSubsetOf(started);
            // A frozen process cannot notice anything by itself.
            new ProcessBuilder("sh", "-c", "kill -STOP " + daemons.get(0).pid())
                    .start()
                    .waitFor();
        } finally {
            owner.destroyForcibly();
        }

        for (ProcessHandle process : started) {
            // An orphan that has ended keeps its id until somebody collects it, but has no command.
            while (process.info().command().isPresent()) {
                TimeUnit.MILLISECONDS.sleep(20);
            }
        }
        assertThat(temporary).isEmptyDirectory();
    }
}
