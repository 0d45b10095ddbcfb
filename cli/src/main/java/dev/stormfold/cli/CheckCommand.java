package dev.stormfold.cli;

import dev.stormfold.core.output.Output;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Upkeep;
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
        // Wiring a job that has state would make the state.
        Upkeep upkeep = plan.upkeep();
        Upkeep stateless = new Upkeep(null, false, upkeep.shards(), upkeep.refresh(), upkeep.logic());
        Output.File rejects = SummaryText.keepsRejectsInState(plan) ? null : plan.rejects();
        String outline = Outline.of(Wiring.topology(
                new Plan(plan.name(), plan.outlets(), rejects, plan.parallelism(), plan.storm(), stateless)));
        String preview = Preview.of(plan.withUpkeep(stateless));
        PrintWriter out = main.terminal.printer();
        out.println(outline);
        if (upkeep.state() != null) {
            out.println("State, not read or written by check: " + SummaryText.shortName(upkeep.state()) + "\n");
        }
        out.print(preview);
        out.flush();
    }
}
