package dev.stormfold.core.engine;

import dev.stormfold.core.JobException;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.lane.Inbox;
import dev.stormfold.core.lane.Message;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.Rejects;
import dev.stormfold.core.output.RowSink;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.core.run.Counts;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Summary;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The end of a job. It merges the last stage's pages, checks the accounts, publishes, and finishes the run. */
public final class Publisher {
    /** What a publisher needs of a plan. */
    public record Target(
            Output output,
            List<Field> columns,
            long limit,
            Output.@Nullable File rejects,
            List<Field> inputs,
            Set<String> optionalInputs,
            int lanes)
            implements Serializable {

        /** The last stage has this many shards. */
        public static Target of(Plan plan, int lanes) {
            Stage last = plan.stages().get(plan.stages().size() - 1);
            return new Target(
                    plan.output(),
                    last.outputFields(),
                    last.top() == null ? Long.MAX_VALUE : last.top().rows(),
                    plan.rejects(),
                    plan.stages().get(0).inputs(),
                    plan.source() instanceof Source.Files files
                            ? files.options().optional()
                            : Set.of(),
                    lanes);
        }
    }

    /** Tells a shard how many of its pages have been taken. */
    public interface Confirmer {
        void confirm(int shard, long pages);
    }

    private final Target target;
    private final Run run;
    private final Confirmer confirmer;
    private final RowSink sink;
    private final @Nullable Rejects rejects;
    private final Inbox inbox;
    private final Merger merger;
    private final Ledger ledger = new Ledger();

    public Publisher(Target target, Run run, Confirmer confirmer) {
        this.target = target;
        this.run = run;
        this.confirmer = confirmer;
        sink = RowSink.open(target.output(), target.columns(), run);
        rejects = target.rejects() == null ? null : new Rejects(target.rejects(), run);
        merger = new Merger(target.lanes(), sink, target.limit(), this::confirm);
        inbox = new Inbox(target.lanes(), this::apply);
    }

    public void receive(Message page) {
        // A repeat means that a confirmation may have been lost.
        if (page.number() < inbox.applied(page.lane())) {
            confirm(page.lane());
        }
        inbox.offer(page, () -> {});
    }

    /** A page is confirmed when it has been merged, not when it arrives, which is what bounds the pages held here. */
    private void confirm(int lane) {
        confirmer.confirm(lane, merger.taken(lane));
    }

    private void apply(Message page) {
        ledger.add(page.head());
        if (rejects != null) {
            ledger.rejects().forEach(rejects::add);
            ledger.rejects().clear();
        }
        merger.add(page);
        if (merger.isDone()) {
            publish();
        }
    }

    private void publish() {
        ledger.sightings().check(target.inputs(), target.optionalInputs());
        for (Counts counts : ledger.stages()) {
            if (!counts.addUp()) {
                throw JobException.failed("the rows do not add up, so nothing was published: " + counts
                        + "\nThis is a fault in Stormfold. Please report it.");
            }
        }
        sink.complete();
        if (rejects != null) {
            rejects.complete();
        }
        if (run.isOver()) {
            return;
        }
        // The rejects go first, so that no result is ever seen without them.
        if (rejects != null) {
            rejects.publish();
        }
        sink.publish();
        run.finish(new Summary(List.copyOf(ledger.stages()), merger.written(), merger.guarded()));
    }
}
