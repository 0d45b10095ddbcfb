package dev.stormfold.bolts;

import dev.stormfold.bolts.interop.TupleOutputs;
import dev.stormfold.core.engine.Mode;
import dev.stormfold.core.engine.Publisher;
import dev.stormfold.core.engine.Target;
import dev.stormfold.core.lane.Message;
import dev.stormfold.core.run.Tuning;
import dev.stormfold.core.state.Saver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;

/** Gathers the pages of every shard of the last stages, and publishes the job's outputs. It must have one task. */
public final class SinkBolt extends GuardedBolt {
    private final Target target;
    private final List<String> senders;
    private final TupleOutputs tuples;

    /** The senders are the names of the reduce bolts, one for each of the target's exits. */
    public SinkBolt(Target target, List<String> senders) {
        this.target = target;
        this.senders = List.copyOf(senders);
        this.tuples = TupleOutputs.of(target);
    }

    @Override
    Mode mode() {
        return target.mode();
    }

    @Override
    Task start(Start start) {
        return new Publishing(start);
    }

    private final class Publishing implements Task {
        private final Start start;
        private Publisher publisher;

        Publishing(Start start) {
            this.start = start;
            open();
        }

        private void open() {
            Saver.Place place = target.mode().place(start.run(), start.guard(), Tuning.of(start.settings(), 1));
            publisher = Publisher.open(target, place, Streams.confirmer(start.collector()), this::open);
            publisher.proceed();
        }

        @Override
        public void execute(Tuple page) {
            // Whatever else it subscribes to sends receipts.
            if (!senders.contains(page.getSourceComponent()) && tuples.receive(page, start.collector())) {
                publisher.proceed();
            }
            for (int exit = 0; exit < senders.size(); exit++) {
                if (senders.get(exit).equals(page.getSourceComponent())) {
                    publisher.receive(exit, Message.fromValues(page.getValues()));
                }
            }
            start.collector().ack(page);
        }

        @Override
        public void tick() {
            publisher.tick(Tuning.isLossy(start.settings()));
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declareConfirmations(target.edges(), declarer);
        tuples.declare(declarer);
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        Map<String, Object> settings = new HashMap<>(Map.of(Config.TOPOLOGY_TICK_TUPLE_FREQ_SECS, 1));
        tuples.registerClasses(settings);
        return settings;
    }
}
