package dev.stormfold.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.storm.Config;

/** Tries the workers' JVM options on this machine's Java, since Nimbus never hears of a JVM that refuses one. */
final class WorkerOptions {
    private static final List<String> SETTINGS =
            List.of(Config.TOPOLOGY_WORKER_CHILDOPTS, Config.TOPOLOGY_WORKER_GC_CHILDOPTS);
    private static final String LENIENT = "-XX:+IgnoreUnrecognizedVMOptions";

    /** Leaves out what names a file, an agent or a command, and what the supervisor fills in. */
    private static final String PORTABLE = "-X(?!log|run|X:Flags|X:VMOptionsFile)[\\w:+=.,-]+";

    /** Java reads its options in order and gives up at this one, so that none of them takes effect. */
    private static final String LAST = "-Xend-of-trial";

    private WorkerOptions() {}

    static void check(Map<String, Object> settings) {
        if (SETTINGS.stream().anyMatch(key -> options(settings, key).contains(LENIENT))) {
            return;
        }
        for (String key : SETTINGS) {
            List<String> options = options(settings, key);
            String complaint = options.isEmpty() ? "" : complaintAbout(options);
            if (!complaint.isEmpty()) {
                throw JobException.invalid("Java refuses an option in " + key + ": " + Hints.printable(complaint)
                        + "\nCorrect it. If the workers have another Java, which knows it, add " + LENIENT + ".");
            }
        }
    }

    private static List<String> options(Map<String, Object> settings, String key) {
        Object given = settings.get(key);
        return (given instanceof List<?> list ? list.stream() : Stream.ofNullable(given))
                .flatMap(text -> Stream.of(String.valueOf(text).split("\\s+", -1)))
                .filter(option -> option.matches(PORTABLE))
                .toList();
    }

    /** Empty if Java has none, or cannot be asked. */
    private static String complaintAbout(List<String> options) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // The cluster's own options may unlock these.
        command.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions"));
        command.addAll(options);
        command.addAll(List.of(LAST, "-version"));
        ProcessBuilder trial = new ProcessBuilder(command).redirectErrorStream(true);
        trial.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        try (InputStream said = trial.start().getInputStream()) {
            return new String(said.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.matches("(Unrecognized|Invalid|Improperly|Missing|Unexpected) .*"))
                    .filter(line -> !line.contains(LAST))
                    .findFirst()
                    .orElse("");
        } catch (IOException cannotAsk) {
            return "";
        }
    }
}
