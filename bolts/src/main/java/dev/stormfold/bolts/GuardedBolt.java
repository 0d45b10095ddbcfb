package dev.stormfold.bolts;

import dev.stormfold.core.run.Guard;
import dev.stormfold.core.run.Run;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;

/** A bolt whose failure ends its run with a clear error, where Storm would end the JVM. */
abstract class GuardedBolt extends BaseRichBolt {
    /** What one task does with each tuple. It acks or emits as it sees fit. */
    interface Task {
        void execute(Tuple tuple);

        /** Called for Storm's tick tuples, which any bolt may be set to get. */
        default void tick() {}
    }

    private static final Task STOPPED = tuple -> {};

    private transient Guard guard;
    private transient volatile Task task;

    /** What a task starts with. */
    record Start(
            Map<String, Object> settings, TopologyContext context, OutputCollector collector, Run run, Guard guard) {}

    abstract Task start(Start start);

    @Override
    @SuppressWarnings("NullAway.Init") // If starting fails, the guard lets nothing use the task.
    public final void prepare(Map<String, Object> settings, TopologyContext context, OutputCollector collector) {
        Run run = Run.of(settings);
        guard = new Guard(context.getThisComponentId(), run, collector::reportError);
        guard.attempt(() -> task = start(new Start(settings, context, collector, run, guard)));
        run.holdsState(() -> task = STOPPED);
    }

    @Override
    public final void execute(Tuple tuple) {
        guard.attempt(() -> {
            if (TupleUtils.isTick(tuple)) {
                task.tick();
            } else {
                task.execute(tuple);
            }
        });
    }

    @Override
    public final void cleanup() {
        guard.release();
    }
}
