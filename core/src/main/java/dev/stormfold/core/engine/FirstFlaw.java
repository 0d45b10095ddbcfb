package dev.stormfold.core.engine;

import static java.util.Objects.requireNonNull;

import dev.stormfold.core.input.Flaw;
import dev.stormfold.core.input.LineNumbers;
import dev.stormfold.core.lane.Inbox;
import dev.stormfold.core.lane.Message;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds the flaw that a shard of a bounded job reports, whatever the timing and the numbers of lanes and shards. Among rows of
 * the input that is the first as they were read, and among those of an earlier stage the first by key.
 *
 * <p>A lane stops at its flaw, which is never saved: the next run may set the row aside. Where a job forks, a lane that has
 * stopped holds up its other readers too, and through them other lanes. So there only the earlier lanes of the same source are
 * waited for, which alone are sure to end.
 */
final class FirstFlaw {
    private final Round round;
    private final NavigableMap<Integer, Flaw> byLane = new TreeMap<>();

    FirstFlaw(Round round) {
        this.round = round;
    }

    /** Takes note of the next partial of a lane, and returns whether the lane goes on. */
    boolean admits(Message partial) {
        Integer stopped = byLane.floorKey(partial.lane());
        if (stopped != null && (stopped == partial.lane() || isLaterInSource(partial.lane(), stopped))) {
            return false;
        }
        Flaw flaw = Cover.of(partial).failure();
        if (flaw != null) {
            byLane.put(partial.lane(), flaw);
        }
        return flaw == null;
    }

    private boolean isLaterInSource(int lane, int other) {
        Edge edge = Edge.of(round.edges(), lane);
        return edge.isFromSource() && other >= edge.firstLane();
    }

    /** Throws the first flaw, once no lane that is waited for can have an earlier one. */
    void throwIfKnown(Inbox inbox, LineNumbers lines) {
        if (byLane.isEmpty()) {
            return;
        }
        int first = byLane.firstKey();
        Edge edge = Edge.of(round.edges(), first);
        int from = round.jobForks() ? edge.firstLane() : 0;
        if (edge.isFromSource()) {
            if (haveStopped(from, first, inbox)) {
                Flaw flaw = requireNonNull(byLane.get(first));
                throw flaw.onLine(lines.resolve(first, flaw.line())).toException();
            }
            return;
        }
        int end = edge.firstLane() + edge.lanes();
        if (round.jobForks() || haveStopped(from, end, inbox)) {
            Comparator<Flaw> byKey = Comparator.comparing(Flaw::order, Arrays::compareUnsigned);
            throw Collections.min(byLane.headMap(end).values(), byKey).toException();
        }
    }

    private boolean haveStopped(int from, int to, Inbox inbox) {
        return IntStream.range(from, to).allMatch(lane -> inbox.hasEnded(lane) || byLane.containsKey(lane));
    }
}
