package dev.stormfold.integration.cluster;

import dev.stormfold.integration.cluster.Destination.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each fault against each job. Its name keeps it out of the ordinary build: {@code dev/proof} runs it. */
@ExtendWith(SharedCluster.class)
class Proof {
    record Case(String name, Function<Path, Trial> job, Fault fault) {
        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Case> cases() {
        List<Case> all = new ArrayList<>(List.of(
                bounded("kill-spout", 4000, Fault.killOnly("read")),
                bounded("kill-reducer", 4000, Fault.killOnly("reduce")),
                bounded("kill-sink", 4000, Fault.killOnly("sink")),
                bounded("kill-sender-in-handover", 8000, Fault.killInHandover("reduce")),
                bounded("kill-receiver-in-handover", 8000, Fault.killInHandover("reduce-2")),
                bounded("kill-sender-in-publishing", 8000, Fault.killInPublishing("reduce-2")),
                bounded("kill-sink-in-publishing", 8000, Fault.killInPublishing("sink")),
                bounded("frozen", 500, Fault::wakeBesideReplacement),
                bounded("nimbus", 150, Fault::restartNimbus),
                bounded("rebalance", 120, Fault::rebalance),
                bounded("resubmit", 120, Fault::stopAndSubmit)));
        for (Kind kind : List.of(Kind.FILE, Kind.TOPIC)) {
            all.add(following(kind, "kill-spout", Fault.killOnly("read")));
            all.add(following(kind, "kill-reducer", Fault.killOnly("reduce")));
            all.add(following(kind, "kill-sink", Fault.killOnly("sink")));
            all.add(following(kind, "frozen", Fault::wakeBesideReplacement));
            all.add(following(kind, "nimbus", Fault::restartNimbus));
            all.add(following(kind, "rebalance", Fault::rebalance));
            all.add(following(kind, "resubmit", Fault::stopAndSubmit));
        }
        all.add(following(Kind.SQLITE, "kill-busiest", Fault::killBusiest));
        all.add(following(Kind.SQLITE, "frozen", Fault::wakeBesideReplacement));
        Pattern wanted = Pattern.compile(System.getProperty("proof", ""));
        return all.stream().filter(one -> wanted.matcher(one.name).find());
    }

    private static Case bounded(String name, int chunkBytes, Fault fault) {
        return new Case("bounded-" + name, directory -> new BoundedTrial(directory, chunkBytes), fault);
    }

    private static Case following(Kind kind, String name, Fault fault) {
        return new Case(
                kind.name().toLowerCase(Locale.ROOT) + "-" + name,
                directory -> new FollowingTrial(directory, kind),
                fault);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void theResultIsThatOfALocalRun(Case one, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path directory)
            throws Exception {
        long start = System.nanoTime();
        String verdict = "FAILED, with its files in " + directory;
        try (Trial trial = one.job.apply(directory)) {
            one.fault.strike(trial);
            trial.finish();
            verdict = "same as a local run";
        } finally {
            System.out.printf(
                    "%-36s %4d s  %s%n", one, TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start), verdict);
        }
    }
}
