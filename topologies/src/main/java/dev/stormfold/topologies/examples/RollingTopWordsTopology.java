package dev.stormfold.topologies.examples;

import dev.stormfold.bolts.PrintBolt;
import dev.stormfold.topologies.Job;
import dev.stormfold.topologies.Sinks;
import dev.stormfold.topologies.Sources;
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

/** {@link RollingTopWords} inside a topology of your own, between an ordinary spout and an ordinary bolt. */
public final class RollingTopWordsTopology {
    private RollingTopWordsTopology() {}

    public static StormTopology build() {
        Job job = RollingTopWords.job(Sources.spout(new SentenceSpout(), "sentence", String.class), Sinks.tuples());

        TopologyBuilder builder = new TopologyBuilder();
        String topWords = job.addTo(builder, "words-");
        builder.setBolt("print", new PrintBolt("")).globalGrouping(topWords);
        return builder.createTopology();
    }

    /** Says the same few things over and over. It knows nothing of Stormfold. */
    private static final class SentenceSpout extends BaseRichSpout {
        private static final List<String> SENTENCES =
                List.of("The storm came over the hill.", "The rain came with the storm.", "Rain fell on the hill.");
        private static final long PAUSE_NANOS = 10_000_000;

        private transient SpoutOutputCollector collector;
        private long sentAt;
        private int next;

        @Override
        public void open(Map<String, Object> settings, TopologyContext context, SpoutOutputCollector collector) {
            this.collector = collector;
            sentAt = System.nanoTime();
        }

        @Override
        public void nextTuple() {
            if (System.nanoTime() - sentAt >= PAUSE_NANOS) {
                sentAt = System.nanoTime();
                collector.emit(new Values(SENTENCES.get(next)));
                next = (next + 1) % SENTENCES.size();
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("sentence"));
        }
    }
}
