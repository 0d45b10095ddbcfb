package dev.stormfold.bolts;

import dev.stormfold.core.engine.Round;
import dev.stormfold.core.engine.Shard;
import dev.stormfold.core.lane.Message;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.RowFormat;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Tuning;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/**
 * Holds the shards that the grouping sends its way. It acks a partial once that is merged, and after the end of the input
 * emits pages. Pages are not anchored: their receivers answer on {@link Streams#CONFIRMATIONS}.
 */
public final class ReduceBolt extends GuardedBolt {
    private static final int TICK_SECONDS = 5;

    private final Round round;
    private final Output output;
    private final int receivers;

    /** Its rows are formatted for this output, and its pages have this many receivers. */
    public ReduceBolt(Round round, Output output, int receivers) {
        this.round = round;
        this.output = output;
        this.receivers = receivers;
    }

    @Override
    Task start(Map<String, Object> settings, Run run, OutputCollector collector) {
        boolean timeouts = !Boolean.FALSE.equals(settings.get(Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS));
        return new Shards(Tuning.of(settings, round.shards()), timeouts, collector);
    }

    private final class Shards implements Task {
        private final Map<Integer, Shard> shards = new HashMap<>();
        private final Tuning tuning;
        private final boolean timeouts;
        private final OutputCollector collector;

        Shards(Tuning tuning, boolean timeouts, OutputCollector collector) {
            this.tuning = tuning;
            this.timeouts = timeouts;
            this.collector = collector;
        }

        @Override
        public void execute(Tuple tuple) {
            int number = tuple.getIntegerByField(Streams.SHARD);
            Shard shard = shards.computeIfAbsent(number, this::open);
            if (tuple.getSourceStreamId().equals(Streams.CONFIRMATIONS)) {
                shard.confirm(tuple.getIntegerByField(Streams.RECEIVER), tuple.getLongByField(Streams.PAGES));
                collector.ack(tuple);
            } else {
                Message partial = Message.fromValues(tuple.getValues());
                shard.inbox().offer(partial, () -> {
                    collector.ack(tuple);
                    if (round.index() > 0) {
                        Streams.confirm(
                                collector, partial.lane(), number, shard.inbox().applied(partial.lane()));
                    }
                });
            }
            emitPages(shard);
        }

        private Shard open(int number) {
            return new Shard(round, number, RowFormat.of(output, round.stage().outputFields()), receivers, tuning);
        }

        @Override
        public void tick() {
            if (timeouts) {
                for (Shard shard : shards.values()) {
                    shard.tick();
                    emitPages(shard);
                }
            }
        }

        private void emitPages(Shard shard) {
            for (Message page = shard.nextPage(); page != null; page = shard.nextPage()) {
                collector.emit(page.toValues());
            }
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields(Message.FIELDS));
        Streams.declareConfirmations(declarer);
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        return Map.of(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, TICK_SECONDS);
    }
}
