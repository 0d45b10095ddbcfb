package dev.stormfold.cli;

import dev.stormfold.cluster.Status;
import dev.stormfold.core.Hints;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "status",
        description = "Show the progress, counts, lag and last error of a job on a cluster.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class StatusCommand implements Runnable {
    @ParentCommand
    Main main;

    @Parameters(paramLabel = "NAME", description = "The job's name on the cluster.")
    String name;

    @Mixin
    ClusterOptions where;

    @Override
    public void run() {
        Status status = where.cluster(main.terminal).job(name).status();
        PrintWriter out = main.terminal.printer();
        out.print(StatusText.of(status));
        out.flush();
        if (status.state().isOver()) {
            main.terminal.err().println("It holds its slots until: " + where.command("stop", Hints.printable(name)));
        }
    }
}
