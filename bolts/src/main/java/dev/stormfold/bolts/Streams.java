package dev.stormfold.bolts;

import org.apache.storm.task.OutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** The names that wiring needs. Chunks, partials and pages all go on their component's default stream. */
public final class Streams {
    /** The field that partials and confirmations are grouped by. */
    public static final String SHARD = "shard";

    /** The stream on which the receivers of pages answer the shards that sent them. */
    public static final String CONFIRMATIONS = "confirmations";

    static final String RECEIVER = "receiver";
    static final String PAGES = "pages";

    private Streams() {}

    static void declareConfirmations(OutputFieldsDeclarer declarer) {
        declarer.declareStream(CONFIRMATIONS, new Fields(SHARD, RECEIVER, PAGES));
    }

    /** Tells a shard that a receiver has taken this many of its pages. If it is lost, the pages come again. */
    static void confirm(OutputCollector collector, int shard, int receiver, long pages) {
        collector.emit(CONFIRMATIONS, new Values(shard, receiver, pages));
    }
}
