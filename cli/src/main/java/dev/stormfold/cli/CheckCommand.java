package dev.stormfold.cli;

import dev.stormfold.core.output.Output;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Shape;
import dev.stormfold.core.plan.Upkeep;
import dev.stormfold.local.host.Host;
import dev.stormfold.topologies.testing.Preview;
import dev.stormfold.topologies.wiring.Outline;
import dev.stormfold.topologies.wiring.Wiring;
import java.io.PrintWriter;
import org.apache.storm.generated.StormTopology;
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
        Upkeep upkeep = plan.upkeep();
        String outline = Outline.of(wireOnly(plan));
        String preview = Preview.of(plan);
        PrintWriter out = main.terminal.printer();
        out.println(outline);
        if (upkeep.state() != null) {
            out.println("State, not read or written by check: " + SummaryText.shortName(upkeep.state()) + "\n");
        }
        out.print(preview);
        out.flush();
    }

    /** Refuses inputs and outputs that a run would refuse at its start, and writes nothing. */
    static StormTopology wireOnly(Plan plan) {
        Shape shape = Wiring.shape(plan);
        // A run makes the state's directory before it looks at the rejects in there.
        Output.File rejects = SummaryText.keepsRejectsInState(plan) ? null : plan.rejects();
        Wiring.check(
                new Plan(plan.name(), plan.outlets(), rejects, plan.parallelism(), plan.storm(), plan.upkeep()), shape);
        return Wiring.inMemory(plan, shape);
    }
}
