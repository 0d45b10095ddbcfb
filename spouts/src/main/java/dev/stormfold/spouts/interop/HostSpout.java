package dev.stormfold.spouts.interop;

import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.ChunkReader;
import dev.stormfold.spouts.LaneSpout;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.TopologyContext;

/** Runs a copy of someone else's spout in each of its lanes. */
final class HostSpout extends LaneSpout {
    private final ForeignSpout foreign;
    private final List<Field> columns;
    private transient Map<String, Object> settings;
    private transient TopologyContext context;

    @SuppressWarnings("NullAway.Init") // The rest is set when a task opens.
    HostSpout(ForeignSpout foreign, List<Field> columns) {
        this.foreign = foreign;
        this.columns = columns;
    }

    @Override
    protected void opened(Map<String, Object> settings, TopologyContext context) {
        this.settings = settings;
        this.context = context;
    }

    @Override
    protected ChunkReader openLane(ChunkReader.Lane lane) {
        int copies = Math.min(lane.lanes(), foreign.tasks());
        if (lane.number() >= copies) {
            // A spout that was not asked to share its input would emit all of it once more.
            return (bytes, now) -> null;
        }
        Map<String, Object> merged = new HashMap<>(settings);
        merged.putAll(foreign.settings());
        return new TupleChunks(
                foreign, columns, lane, merged, new GuestContext(context, merged, foreign, lane.number(), copies));
    }
}
