package dev.stormfold.spouts;

import dev.stormfold.core.input.ChunkReader;
import dev.stormfold.core.input.Tracks;
import dev.stormfold.core.lane.Message;
import dev.stormfold.core.lane.Outbox;
import dev.stormfold.core.run.Guard;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Tuning;
import java.util.Map;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;

/**
 * A spout whose every task writes one lane of chunks. It numbers them, keeps them until they are acked, replays those
 * that time out, and reads no further ahead than its byte budget. A subclass says only what to read.
 */
public abstract class LaneSpout extends BaseRichSpout {
    private transient SpoutOutputCollector collector;
    private transient Guard guard;
    private transient Tuning tuning;
    private transient Outbox outbox;
    private transient ChunkReader reader;

    /** Opens the share of the input that belongs to one of the lanes. */
    protected abstract ChunkReader openLane(ChunkReader.Lane lane);

    @Override
    @SuppressWarnings("NullAway.Init") // If the guarded part fails, the guard lets nothing use what it sets.
    public final void open(Map<String, Object> settings, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        Run run = Run.of(settings);
        guard = new Guard(context.getThisComponentId(), run, collector::reportError);
        guard.attempt(() -> {
            int lane = context.getThisTaskIndex();
            int lanes = context.getComponentTasks(context.getThisComponentId()).size();
            tuning = Tuning.of(settings, lanes);
            outbox = new Outbox(lane, tuning.budgetBytes(), tuning.mostInFlight());
            reader = openLane(new ChunkReader.Lane(lane, lanes, false, new Tracks(run.surroundings()), run));
            run.onClose(reader::close);
        });
    }

    @Override
    public final void nextTuple() {
        guard.attempt(this::emitNext);
    }

    private void emitNext() {
        Message message = outbox.nextReplay();
        if (message == null && outbox.hasRoom()) {
            ChunkReader.Chunk chunk = reader.next(tuning.chunkBytes(), true);
            message = chunk == null ? null : outbox.add(chunk.head(), chunk.body(), chunk.last());
        }
        if (message != null) {
            collector.emit(message.toValues(), message.number());
        }
    }

    @Override
    public final void ack(Object number) {
        guard.attempt(() -> outbox.confirm((Long) number));
    }

    @Override
    public final void fail(Object number) {
        guard.attempt(() -> outbox.timedOut((Long) number));
    }

    @Override
    public final void close() {
        guard.release();
    }

    @Override
    public final void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields(Message.FIELDS));
    }
}
