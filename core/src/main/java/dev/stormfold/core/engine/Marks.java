package dev.stormfold.core.engine;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.lane.Inbox;
import dev.stormfold.core.lane.Message;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells when a refresh is whole. A lane of a source makes one with each mark. The lanes of a stage make one together, and
 * each waits at its mark for the others, so that no result shows one half of a correction.
 */
final class Marks {
    private final List<Edge> edges;
    private final boolean[] waiting;
    private final long[] lastMarks;

    Marks(List<Edge> edges) {
        this.edges = edges;
        waiting = new boolean[Edge.lanesOf(edges)];
        lastMarks = new long[waiting.length];
    }

    boolean admits(Message message) {
        return !waiting[message.lane()];
    }

    /** Notes a message that was applied, and returns whether it completes a refresh. */
    boolean pass(Message message) {
        lastMarks[message.lane()] = message.mark();
        Edge edge = Edge.of(edges, message.lane());
        if (!message.endsRefresh() || edge.isFromSource()) {
            return message.endsRefresh();
        }
        waiting[message.lane()] = true;
        int end = edge.firstLane() + edge.lanes();
        if (IntStream.range(edge.firstLane(), end).allMatch(lane -> waiting[lane])) {
            Arrays.fill(waiting, edge.firstLane(), end, false);
            return true;
        }
        return false;
    }

    /** The mark to send on: a run's stop mark once every lane has stopped at it or ended, and else a plain one. */
    long mark(Inbox inbox) {
        long[] marks = IntStream.range(0, lastMarks.length)
                .filter(lane -> !inbox.hasEnded(lane))
                .mapToLong(lane -> lastMarks[lane])
                .distinct()
                .toArray();
        return marks.length == 1 && marks[0] != Message.UNMARKED ? marks[0] : Message.REFRESH;
    }

    void write(ByteWriter out) {
        for (int lane = 0; lane < waiting.length; lane++) {
            out.writeByte(waiting[lane] ? 1 : 0);
            out.writeCount(lastMarks[lane]);
        }
    }

    void read(ByteReader in) {
        for (int lane = 0; lane < waiting.length; lane++) {
            waiting[lane] = in.readByte() == 1;
            lastMarks[lane] = in.readCount();
        }
    }
}
