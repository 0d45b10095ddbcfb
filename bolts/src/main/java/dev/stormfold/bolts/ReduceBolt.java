package dev.stormfold.bolts;

import static java.util.Objects.requireNonNull;

import dev.stormfold.core.engine.Blueprint;
import dev.stormfold.core.engine.Confirmer;
import dev.stormfold.core.engine.Mode;
import dev.stormfold.core.engine.Round;
import dev.stormfold.core.engine.Shard;
import dev.stormfold.core.lane.Message;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.run.Tuning;
import dev.stormfold.core.state.Saver;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;
import org.jspecify.annotations.Nullable;

/**
 * Holds the shards that the grouping sends its way. It acks a partial once that is safe, and emits pages: at the end of
 * the input, or at each refresh. Pages are not anchored: their receivers answer on {@link Streams#confirmations}.
 */
public final class ReduceBolt extends GuardedBolt {
    private static final int TICK_SECONDS = 2;

    private final Round round;
    private final @Nullable Output formatFor;

    /** Its rows are formatted for this output, or else stay in binary. */
    public ReduceBolt(Round round, @Nullable Output formatFor) {
        this.round = round;
        this.formatFor = formatFor;
    }

    @Override
    Mode mode() {
        return round.mode();
    }

    @Override
    Task start(Start start) {
        return new Shards(start);
    }

    private final class Shards implements Task {
        private final Map<Integer, Shard> shards = new TreeMap<>();
        private final Tuning tuning;
        private final Saver.Place place;
        private final OutputCollector collector;

        Shards(Start start) {
            tuning = Tuning.of(start.settings(), round.shards());
            place = round.mode().place(start.run(), start.guard(), tuning);
            collector = start.collector();
            TopologyContext context = start.context();
            int tasks = context.getComponentTasks(context.getThisComponentId()).size();
            for (int shard = 0; shard < round.shards(); shard++) {
                if (TupleUtils.chooseTaskIndex(List.of(shard), tasks) == context.getThisTaskIndex()) {
                    open(shard);
                }
            }
        }

        private void open(int number) {
            Shard.Ties ties = new Shard.Ties(
                    place,
                    tuning,
                    page -> collector.emit(page.toValues()),
                    Streams.confirmer(collector),
                    () -> open(number));
            Shard shard = Shard.open(round, number, Blueprint.format(round, formatFor), ties);
            shards.put(number, shard);
            shard.proceed();
        }

        @Override
        public void execute(Tuple tuple) {
            Shard shard = requireNonNull(shards.get(tuple.getIntegerByField(Streams.SHARD)));
            if (Streams.isConfirmation(tuple)) {
                shard.hear(
                        tuple.getIntegerByField(Streams.RECEIVER),
                        Confirmer.Answer.valueOf(tuple.getStringByField(Streams.ANSWER)),
                        tuple.getLongByField(Streams.PAGES));
                collector.ack(tuple);
            } else {
                shard.offer(
                        Message.fromValues(tuple.getValues()), () -> collector.ack(tuple), () -> collector.fail(tuple));
            }
        }

        @Override
        public void tick() {
            if (tuning.lossy()) {
                shards.values().forEach(Shard::tick);
            }
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields(Message.FIELDS));
        Streams.declareConfirmations(round.edges(), declarer);
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        return Map.of(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, TICK_SECONDS);
    }
}
