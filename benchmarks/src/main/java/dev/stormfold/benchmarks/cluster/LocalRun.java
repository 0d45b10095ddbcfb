package dev.stormfold.benchmarks.cluster;

import dev.stormfold.benchmarks.Programs;
import dev.stormfold.benchmarks.Result;
import dev.stormfold.benchmarks.Workload;
import dev.stormfold.benchmarks.streams.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The result that every run on the cluster is held to. */
final class LocalRun {
    private LocalRun() {}

    static Path output(Workload workload, Path input, Programs programs) throws IOException, InterruptedException {
        Path output = programs.fresh("expected.csv");
        List<String> command = new ArrayList<>(List.of("run"));
        command.addAll(ProbedJob.arguments(programs.job(workload.job), input, output));
        try (Child run = new Child("a local run", programs.stormfold(Programs.HEAP, command), programs)) {
            run.await(Duration.ofMinutes(30));
        }
        return output;
    }

    static void requireSame(Path expected, String source, Path output) throws IOException {
        if (!Files.exists(output) || Files.mismatch(expected, output) >= 0) {
            Result.read(source, output).requireSameAs(Result.read("a local run", expected));
        }
    }
}
