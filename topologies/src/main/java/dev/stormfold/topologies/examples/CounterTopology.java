package dev.stormfold.topologies.examples;

import dev.stormfold.bolts.PrintBolt;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Summary;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** The smallest topology, wired by hand: a spout that counts to five, and a bolt that prints what it is sent. */
public final class CounterTopology {
    private static final int MESSAGES = 5;

    private CounterTopology() {}

    public static StormTopology build() {
        TopologyBuilder builder = new TopologyBuilder();
        // A spout is where tuples come from. The name is how other components refer to it.
        builder.setSpout("counter", new MessageSpout());
        // A bolt subscribes through a grouping, which says which of its tasks gets each tuple. Here, any of them.
        builder.setBolt("print", new PrintBolt("Received: ")).shuffleGrouping("counter");
        return builder.createTopology();
    }

    /** Sends one message at a time, and the next when that one has been printed. */
    private static final class MessageSpout extends BaseRichSpout {
        // Storm serializes a spout to send it to a worker, so what belongs to the worker is set in open().
        private transient SpoutOutputCollector collector;
        private transient Run run;
        private int printed;
        private boolean waiting;

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("message"));
        }

        @Override
        public void open(Map<String, Object> settings, TopologyContext context, SpoutOutputCollector collector) {
            this.collector = collector;
            this.run = Run.of(settings);
        }

        /** Storm calls this over and over, on the same thread as ack() and fail(), so it must not block. */
        @Override
        public void nextTuple() {
            if (!waiting && printed < MESSAGES) {
                waiting = true;
                // Giving an id asks Storm to track the tuple, and to answer with ack() or fail().
                collector.emit(new Values("Message " + printed), printed);
            }
        }

        @Override
        public void ack(Object id) {
            waiting = false;
            // A topology never ends by itself. Finishing the run tells its caller to stop it.
            if (++printed == MESSAGES) {
                run.finish(new Summary(List.of(), printed, 0));
            }
        }

        /** Storm replays nothing. That is the spout's job: nextTuple() now sends the same message again. */
        @Override
        public void fail(Object id) {
            waiting = false;
        }
    }
}
