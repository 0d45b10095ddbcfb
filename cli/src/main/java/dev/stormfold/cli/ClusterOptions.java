package dev.stormfold.cli;

import dev.stormfold.cluster.Cluster;
import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.plan.Parallelism;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which cluster a command is for. */
final class ClusterOptions {
    @Option(
            names = "--nimbus",
            paramLabel = "HOST[:PORT]",
            description =
                    "The cluster's Nimbus, or several with commas between. By default, nimbus.seeds in storm.yaml.")
    @Nullable
    String nimbus;

    @Option(
            names = "--storm-conf",
            paramLabel = "FILE",
            description =
                    "The storm.yaml to use. By default, that in $STORM_CONF_DIR, ~/.storm or Storm's installation.")
    @Nullable
    Path stormYaml;

    Cluster cluster(Terminal terminal) {
        Cluster cluster = stormYaml == null ? Cluster.configured() : Cluster.configured(stormYaml);
        return (nimbus == null ? cluster : cluster.withNimbus(nimbus)).onNotice(terminal.err()::println);
    }

    /** A command for the same cluster, to be pasted into a shell. */
    String command(String verb, String name) {
        return "stormfold " + verb + " " + name
                + (nimbus == null ? "" : " --nimbus " + quoted(nimbus))
                + (stormYaml == null ? "" : " --storm-conf " + quoted(stormYaml.toString()));
    }

    private static String quoted(String word) {
        return word.matches("[\\w.,:/-]+") ? word : "'" + Hints.printable(word).replace("'", "'\\''") + "'";
    }

    static int workers(int given) {
        if (given < 1 || given > Parallelism.LIMIT) {
            throw JobException.invalid("--workers must be from 1 to " + Parallelism.LIMIT);
        }
        return given;
    }
}
