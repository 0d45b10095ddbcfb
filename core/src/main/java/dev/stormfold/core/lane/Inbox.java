package dev.stormfold.core.lane;

import dev.stormfold.core.JobException;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The receiving end of some lanes. It applies each lane's messages once and in order, however they arrive. */
public final class Inbox {
    /** A message may wait for hours while a sink is away. The older probes for it need no answer. */
    private static final int MOST_COPIES = 4;

    private final Predicate<Message> admits;
    private final Consumer<Message> apply;
    private final Lane[] lanes;
    private boolean draining;

    /** The lanes that have messages waiting. There may be thousands of others. */
    private final BitSet waiting = new BitSet();

    private static final class Lane {
        final Map<Long, Waiting> early = new HashMap<>();
        long applied;
        boolean ended;
    }

    private record Waiting(Message message, Deque<Runnable> whenApplied) {}

    /** A lane waits at a message that is not admitted, until a {@link #drain} finds that it is. */
    public Inbox(int lanes, Predicate<Message> admits, Consumer<Message> apply) {
        this.admits = admits;
        this.apply = apply;
        this.lanes = new Lane[lanes];
        Arrays.setAll(this.lanes, lane -> new Lane());
    }

    /** Whether a message shows that its sender was confirmed for more than this inbox has had. */
    public boolean isBehind(Message message) {
        return message.settled() > applied(message.lane());
    }

    /** Whether this is a probe for a message that never came. */
    public boolean lacks(Message probe) {
        Lane lane = lanes[probe.lane()];
        return probe.isProbe()
                && !isBehind(probe)
                && probe.number() >= lane.applied
                && !lane.early.containsKey(probe.number());
    }

    /** Runs {@code whenApplied} once this message, or the one that it probes for, has been applied. */
    public void offer(Message message, Runnable whenApplied) {
        Lane lane = lanes[message.lane()];
        if (message.number() < lane.applied) {
            whenApplied.run();
            return;
        }
        if (isBehind(message)) {
            throw JobException.failed("a task restarted and lost what it had received\nRun the job again.");
        }
        Deque<Runnable> answers = lane.early
                .computeIfAbsent(message.number(), number -> new Waiting(message, new ArrayDeque<>()))
                .whenApplied();
        answers.add(whenApplied);
        waiting.set(message.lane());
        if (answers.size() > MOST_COPIES) {
            answers.remove();
        }
        drain();
    }

    /** Applies all that is next in its lane and admitted. */
    public void drain() {
        if (draining) {
            return;
        }
        draining = true;
        for (boolean moved = true; moved; ) {
            moved = false;
            for (int index = waiting.nextSetBit(0); index >= 0; index = waiting.nextSetBit(index + 1)) {
                Lane lane = lanes[index];
                Waiting next = lane.early.get(lane.applied);
                if (next != null && admits.test(next.message())) {
                    lane.early.remove(lane.applied);
                    waiting.set(index, !lane.early.isEmpty());
                    pass(next.message());
                    apply.accept(next.message());
                    next.whenApplied().forEach(Runnable::run);
                    moved = true;
                }
            }
        }
        draining = false;
    }

    /** Counts a message as applied, as one from a log is. */
    public void pass(Message message) {
        lanes[message.lane()].applied++;
        lanes[message.lane()].ended = message.last();
    }

    /** How many messages of a lane have been applied. */
    public long applied(int lane) {
        return lanes[lane].applied;
    }

    public boolean hasEnded(int lane) {
        return lanes[lane].ended;
    }

    /** Whether every lane has been applied up to its end mark. This is the barrier between map and reduce. */
    public boolean isComplete() {
        for (Lane lane : lanes) {
            if (!lane.ended) {
                return false;
            }
        }
        return true;
    }

    public void write(ByteWriter out) {
        for (Lane lane : lanes) {
            out.writeCount(lane.applied);
            out.writeByte(lane.ended ? 1 : 0);
        }
    }

    public void read(ByteReader in) {
        for (Lane lane : lanes) {
            lane.applied = in.readCount();
            lane.ended = in.readByte() == 1;
        }
    }
}
