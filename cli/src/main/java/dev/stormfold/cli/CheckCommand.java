package dev.stormfold.cli;

import dev.stormfold.core.plan.Plan;
import dev.stormfold.local.host.Host;
import dev.stormfold.topologies.testing.Preview;
import dev.stormfold.topologies.wiring.Outline;
import dev.stormfold.topologies.wiring.Wiring;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "check",
        description = "Validate a job, print its topology and preview its result. Writes no output.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class CheckCommand implements Runnable {
    @ParentCommand
    Main main;

    @Mixin
    JobOptions job;

    @Override
    public void run() {
        Plan plan = job.read(main.terminal);
        Host.validate(Wiring.settings(plan));
        String outline = Outline.of(Wiring.topology(plan));
        String preview = Preview.of(plan);
        PrintWriter out = main.terminal.printer();
        out.println(outline);
        out.print(preview);
        out.flush();
    }
}
