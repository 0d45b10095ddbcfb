package dev.stormfold.cli;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Summary;
import dev.stormfold.local.LocalRunner;
import dev.stormfold.local.host.Host;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

@Command(name = "run", description = "Run a job to the end of its input.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class RunCommand implements Runnable {
    private static final String EMBEDDED = "embedded";
    private static final String LOCAL_CLUSTER = "local-cluster";

    @ParentCommand
    Main main;

    @Mixin
    JobOptions job;

    @Option(
            names = "--on",
            paramLabel = "HOST",
            description = EMBEDDED + " (the default): one Storm worker, with no open port. " + LOCAL_CLUSTER
                    + ": Storm's LocalCluster.")
    String host = EMBEDDED;

    @Override
    public void run() {
        List<String> hosts = List.of(EMBEDDED, LOCAL_CLUSTER);
        if (!hosts.contains(host)) {
            throw JobException.invalid("no host " + Hints.quote(host) + "\n" + Hints.choices(host, "hosts", hosts));
        }
        run(job.read(main.terminal), host.equals(EMBEDDED) ? Host.EMBEDDED : Host.LOCAL_CLUSTER, main.terminal);
    }

    /** Runs a job with a progress bar, and closes with its summary. */
    static void run(Plan plan, Host host, Terminal terminal) {
        long start = System.nanoTime();
        Summary summary;
        try (Progress progress = new Progress(plan, terminal);
                Run run = Run.open(terminal.in(), progress.clearingBefore(terminal.out()))) {
            progress.watch(run);
            summary = LocalRunner.on(host).execute(plan, run);
        }
        terminal.err().print(SummaryText.of(plan, summary, Duration.ofNanos(System.nanoTime() - start)));
    }
}
