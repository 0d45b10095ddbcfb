package dev.stormfold.cli;

import dev.stormfold.cluster.ClusterJob;
import dev.stormfold.cluster.Status;
import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.run.Summary;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(name = "stop", description = "Drain and save a job on a cluster, and free its slots.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class StopCommand implements Runnable {
    @ParentCommand
    Main main;

    @Parameters(paramLabel = "NAME", description = "The job's name on the cluster.")
    String name;

    @Mixin
    ClusterOptions where;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "How long it may take to drain, 60 by default.")
    int seconds = 60;

    @Override
    public void run() {
        if (seconds < 0) {
            throw JobException.invalid("--timeout must be 0 or more");
        }
        ClusterJob job = where.cluster(main.terminal).job(name);
        Status before = job.status();
        long start = System.nanoTime();
        Optional<Summary> summary = job.stop(Duration.ofSeconds(seconds));
        Duration time = before.time().plusNanos(before.state().isOver() ? 0 : System.nanoTime() - start);
        main.terminal
                .err()
                .print(summary.map(done -> SummaryText.of(before.job(), done, time))
                        .orElse(Hints.printable(name) + ": stopped\n"));
    }
}
