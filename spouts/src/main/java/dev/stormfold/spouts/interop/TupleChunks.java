package dev.stormfold.spouts.interop;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.ChunkReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;
import org.apache.storm.spout.ISpoutOutputCollector;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichSpout;
import org.jspecify.annotations.Nullable;

/**
 * Plays Storm's part for one copy of someone else's spout. Its tuples are packed into chunks, and acked when their chunk
 * is safe. Nothing here ever fails a tuple, since a chunk that is lost further on is replayed as a chunk.
 *
 * <p>A step is the number of tuples that the lane has taken, in all its processes.
 */
final class TupleChunks implements ChunkReader {
    /** How long one call goes on asking a spout that has more, while acks and marks wait. */
    private static final long TURN_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    /** A message id, which is acked once this many tuples are safe. */
    private record Unacked(long position, Object id) {}

    private final ForeignSpout foreign;
    private final Lane lane;
    private final Map<String, Object> settings;
    private final TopologyContext context;
    private final long mostPending;
    private final Collector collector;
    private @Nullable IRichSpout spout;
    private boolean closed;

    TupleChunks(
            ForeignSpout foreign,
            List<Field> columns,
            Lane lane,
            Map<String, Object> settings,
            TopologyContext context) {
        this.foreign = foreign;
        this.lane = lane;
        this.settings = settings;
        this.context = context;
        this.collector = new Collector(new TupleWriter(foreign, columns));
        mostPending = settings.get(Config.TOPOLOGY_MAX_SPOUT_PENDING) instanceof Number most && most.longValue() > 0
                ? most.longValue()
                : Long.MAX_VALUE;
        lane.tracks().behind(lane.number());
    }

    @Override
    public synchronized @Nullable Chunk next(int bytes, boolean now) {
        if (closed) {
            return null;
        }
        IRichSpout guest = spout == null ? open() : spout;
        long deadline = System.nanoTime() + TURN_NANOS;
        boolean dry = false;
        while (!dry && !isHeldBack() && collector.size() < bytes && System.nanoTime() - deadline < 0) {
            long before = collector.emits();
            call("nextTuple", guest::nextTuple);
            dry = collector.emits() == before;
        }
        ackAll(collector.unread, Long.MAX_VALUE);
        // A spout that is held back gives no more until these tuples are safe.
        Chunk chunk = now || isHeldBack() || collector.size() >= bytes / 2 ? collector.cut() : null;
        if (dry && chunk == null && collector.size() == 0) {
            lane.tracks().caughtUp(lane.number());
        } else if (chunk != null || collector.size() > 0) {
            lane.tracks().behind(lane.number());
        }
        return chunk;
    }

    /** As Storm does. A spout may keep time by its calls, or emit nothing in one though it has more. */
    @Override
    public long longestPause() {
        return TimeUnit.MILLISECONDS.toMicros(1);
    }

    /** Waits until the lane has been restored, since a spout may emit as it opens. */
    private IRichSpout open() {
        IRichSpout guest = foreign.copy();
        call("open", () -> guest.open(settings, context, new SpoutOutputCollector(collector)));
        spout = guest;
        call("activate", guest::activate);
        return guest;
    }

    private boolean isHeldBack() {
        return collector.getPendingCount() >= mostPending;
    }

    @Override
    public byte[] position() {
        return collector.position();
    }

    @Override
    public void restore(byte[] step) {
        if (step.length > 0) {
            collector.startAt(new ByteReader(step).readCount());
        }
    }

    @Override
    public synchronized void settled(byte[] step) {
        if (step.length > 0) {
            ackAll(collector.unacked, new ByteReader(step).readCount());
        }
    }

    private void ackAll(Deque<Unacked> ids, long safe) {
        IRichSpout guest = spout;
        while (guest != null) {
            Object id = collector.takeId(ids, safe);
            if (id == null) {
                return;
            }
            call("ack", () -> guest.ack(id));
        }
    }

    @Override
    public synchronized void close() {
        IRichSpout guest = spout;
        closed = true;
        if (guest == null) {
            return;
        }
        // A spout that commits as it closes could not, on a thread that has been interrupted.
        boolean interrupted = Thread.interrupted();
        try {
            if (lane.run().hasFinished()) {
                // Every chunk is in the result, though the last acks may still be on their way.
                settled(position());
            }
            call("deactivate", guest::deactivate);
        } finally {
            spout = null;
            call("close", guest::close);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void call(String method, Runnable call) {
        try {
            call.run();
        } catch (JobException e) {
            throw e;
        } catch (RuntimeException e) {
            throw JobException.failed(foreign.name() + "." + method + " threw " + Hints.printable(e.toString()), e);
        }
    }

    /** It has a lock of its own, since some spouts emit from other threads. */
    private final class Collector implements ISpoutOutputCollector {
        private final Deque<Unacked> unacked = new ArrayDeque<>();

        /** Of the streams that the job does not take. Storm acks at once what nobody subscribes to. */
        private final Deque<Unacked> unread = new ArrayDeque<>();

        private final TupleWriter writer;
        private final ByteWriter body = new ByteWriter();
        private long handedOut;
        private long gathered;
        private long emits;

        Collector(TupleWriter writer) {
            this.writer = writer;
        }

        @Override
        public synchronized List<Integer> emit(String stream, List<Object> values, @Nullable Object id) {
            emits++;
            boolean taken = writer.write(stream, values, body);
            gathered += taken ? 1 : 0;
            if (id != null) {
                (taken ? unacked : unread).add(new Unacked(handedOut + gathered, id));
            }
            return List.of();
        }

        @Override
        public void emitDirect(int task, String stream, List<Object> values, @Nullable Object id) {
            emit(stream, values, id);
        }

        @Override
        public synchronized long getPendingCount() {
            return unacked.size();
        }

        @Override
        public void flush() {}

        @Override
        public void reportError(Throwable error) {
            lane.run().notice(foreign.name() + " reports " + Hints.printable(error.toString()));
        }

        synchronized int size() {
            return body.size();
        }

        synchronized long emits() {
            return emits;
        }

        synchronized void startAt(long position) {
            handedOut = position;
        }

        synchronized byte[] position() {
            ByteWriter step = new ByteWriter();
            step.writeCount(handedOut);
            return step.toArray();
        }

        synchronized @Nullable Chunk cut() {
            if (gathered == 0) {
                return null;
            }
            byte[] head = TupleDecoder.head(lane.number(), handedOut, gathered);
            byte[] tuples = body.toArray();
            handedOut += gathered;
            gathered = 0;
            body.clear();
            return new Chunk(head, tuples, false, position(), false);
        }

        synchronized @Nullable Object takeId(Deque<Unacked> ids, long safe) {
            return ids.isEmpty() || ids.getFirst().position() > safe
                    ? null
                    : ids.removeFirst().id();
        }
    }
}
