package dev.stormfold.integration.cluster;

import dev.stormfold.dev.StormCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * The one real cluster that all test classes share. It starts when first asked for, and ends with this JVM. A class
 * that has {@code @ExtendWith(SharedCluster.class)} leaves no topology behind, and keeps the logs of a failed test.
 */
public final class SharedCluster implements AfterEachCallback {
    private static StormCluster cluster;

    public static synchronized StormCluster get() {
        if (cluster == null) {
            // These jobs are too short to repay the optimizing compiler.
            cluster = StormCluster.start(
                    4, Map.of("worker.childopts", "-Xmx%HEAP-MEM%m -XX:TieredStopAtLevel=1 -XX:-UsePerfData"));
            Runtime.getRuntime().addShutdownHook(new Thread(cluster::close));
        }
        return cluster;
    }

    @Override
    public void afterEach(ExtensionContext test) throws Exception {
        if (cluster != null) {
            if (test.getExecutionException().isPresent()) {
                Path kept = Files.createTempDirectory("stormfold-logs").resolve("logs");
                new ProcessBuilder("cp", "-R", cluster.logs() + "", kept + "")
                        .start()
                        .waitFor();
                System.err.println("The cluster's logs are kept in " + kept);
            }
            cluster.killTopologies();
        }
    }
}
