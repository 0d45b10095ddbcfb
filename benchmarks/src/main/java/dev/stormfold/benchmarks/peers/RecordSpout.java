package dev.stormfold.benchmarks.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.benchmarks.peers.Query.Pair;
import dev.stormfold.benchmarks.peers.RecordTopology.Outlet;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.util.Iterator;
import java.util.Map;
import org.apache.storm.shade.org.apache.commons.io.input.BoundedInputStream;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Emits a tuple for each word or row in this task's share of a file, then end marks. Parsing here, not in a bolt,
 * saves every record a queue.
 */
final class RecordSpout extends BaseRichSpout {
    static final String END_STREAM = "end";

    private static final String FILLER = "filler";

    private final Query query;
    private final String file;
    private final boolean acked;
    private final @Nullable Outlet times;
    private long emittedCount;
    private long ackedCount;
    private long firstEmitMillis;
    private long lastAckMillis;
    private boolean timed;
    private int index;
    private SpoutOutputCollector collector;
    private Iterator<String> lines;

    /** If {@code times} is given, it gets the times of each task's first tuple and last ack, and the end waits for that. */
    RecordSpout(Query query, String file, boolean acked, @Nullable Outlet times) {
        this.times = times;
        this.acked = acked;
        this.query = query;
        this.file = file;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("key", "value"));
        declarer.declareStream(END_STREAM, new Fields("ended"));
    }

    @Override
    public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        int tasks = context.getComponentTasks(context.getThisComponentId()).size();
        index = context.getThisTaskIndex();
        try {
            RandomAccessFile in = new RandomAccessFile(file, "r");
            long end = seekLine(in, in.length() * (index + 1) / tasks);
            long start = seekLine(in, in.length() * index / tasks);
            BoundedInputStream share = BoundedInputStream.builder()
                    .setInputStream(Channels.newInputStream(in.getChannel()))
                    .setMaxCount(end - start)
                    .get();
            lines = new BufferedReader(new InputStreamReader(share, UTF_8))
                    .lines()
                    .iterator();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Moves to the first line that starts at or after {@code offset}, and returns where that is. */
    private static long seekLine(RandomAccessFile in, long offset) throws IOException {
        in.seek(Math.max(0, offset - 1));
        if (offset > 0) {
            in.readLine();
        }
        return in.getFilePointer();
    }

    @Override
    public void nextTuple() {
        if (firstEmitMillis == 0) {
            firstEmitMillis = System.currentTimeMillis();
        }
        // Storm sleeps for a millisecond after a call that emits nothing, so read on past filtered rows.
        while (lines.hasNext()) {
            if (emit(lines.next())) {
                return;
            }
        }
        if (times != null && ackedCount < emittedCount) {
            // Storm never flushes a batch of tuples from another worker. Only more tuples and acks push it out.
            collector.emit(END_STREAM, new Values(false), FILLER);
            return;
        }
        if (times != null && !timed) {
            times.put(index, firstEmitMillis + " " + (emittedCount == 0 ? firstEmitMillis : lastAckMillis));
            timed = true;
        }
        // Repeated, since a flush into a nearly full queue leaves the rest of its batch until the next emit.
        collector.emit(END_STREAM, new Values(true));
        Utils.sleep(5);
    }

    @Override
    public void ack(Object id) {
        if (id instanceof Long && ++ackedCount == emittedCount) {
            lastAckMillis = System.currentTimeMillis();
        }
    }

    private boolean emit(String line) {
        boolean emitted = false;
        if (query == Query.WORDS) {
            Words words = new Words(line);
            for (String word = words.next(); word != null; word = words.next()) {
                emit(new Values(word, 1L));
                emitted = true;
            }
        } else {
            Pair pair = query.parse(line);
            if (pair != null) {
                emit(new Values(pair.key(), pair.value()));
                emitted = true;
            }
        }
        return emitted;
    }

    private void emit(Values record) {
        collector.emit(record, acked ? emittedCount++ : null);
    }
}
