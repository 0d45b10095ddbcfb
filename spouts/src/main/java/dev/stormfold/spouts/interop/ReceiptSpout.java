package dev.stormfold.spouts.interop;

import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/**
 * Lets a bolt learn that its tuples were processed, which Storm tells only to spouts. It emits one receipt at a time, for
 * the bolt to anchor tuples to. Each has its own id, and then the id of the receipt that was last acked.
 */
public final class ReceiptSpout extends BaseRichSpout {
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private transient SpoutOutputCollector collector;
    private long pause = PAUSE_NANOS;
    private long sentAt;
    private long acked;
    private boolean waiting;

    @Override
    public void open(Map<String, Object> settings, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        sentAt = System.nanoTime() - pause;
    }

    @Override
    public void nextTuple() {
        if (!waiting && System.nanoTime() - sentAt >= pause) {
            waiting = true;
            sentAt = System.nanoTime();
            // A copy of this task before a crash cannot have used the same id.
            long id = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
            collector.emit(new Values(id, acked), id);
        }
    }

    @Override
    public void ack(Object id) {
        waiting = false;
        acked = (Long) id;
        pause = PAUSE_NANOS;
    }

    @Override
    public void fail(Object id) {
        waiting = false;
        pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("receipt", "acked"));
    }
}
