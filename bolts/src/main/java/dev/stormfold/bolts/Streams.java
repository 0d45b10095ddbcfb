package dev.stormfold.bolts;

import dev.stormfold.core.engine.Confirmer;
import dev.stormfold.core.engine.Edge;
import java.util.List;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** The names that wiring needs. Chunks, partials and pages all go on their component's default stream. */
public final class Streams {
    /** The field that partials and confirmations are grouped by. */
    public static final String SHARD = "shard";

    /** Grouped by these, chunks and pages go round the map tasks in turn, and each always to the same one. */
    public static final Fields BY_CHUNK = new Fields("lane", "number");

    static final String RECEIVER = "receiver";
    static final String PAGES = "pages";
    static final String ANSWER = "answer";

    private static final String CONFIRMATIONS = "confirmations";

    private Streams() {}

    /** The stream on which the receivers of an edge's pages answer the shards that sent them. */
    public static String confirmations(Edge edge) {
        return edge.index() == 0 ? CONFIRMATIONS : CONFIRMATIONS + "-" + (edge.index() + 1);
    }

    static boolean isConfirmation(Tuple tuple) {
        return tuple.getSourceStreamId().startsWith(CONFIRMATIONS);
    }

    static void declareConfirmations(List<Edge> edges, OutputFieldsDeclarer declarer) {
        for (Edge edge : edges) {
            declarer.declareStream(confirmations(edge), new Fields(SHARD, RECEIVER, PAGES, ANSWER));
        }
    }

    static Confirmer confirmer(OutputCollector collector) {
        return (edge, shard, receiver, answer, pages) ->
                collector.emit(confirmations(edge), new Values(shard, receiver, pages, answer.name()));
    }
}
