package dev.stormfold.core.fold;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.expression.Batch;

/** Merges slots of some tallies into slots of others, a batch at a time. */
final class Transfer {
    private final Tallies from;
    private final Tallies to;
    private final int[] sources = new int[Batch.ROWS];
    private final int[] targets = new int[Batch.ROWS];
    private final ByteWriter states = new ByteWriter();
    private int count;

    Transfer(Tallies from, Tallies to) {
        this.from = from;
        this.to = to;
    }

    /** It is done by the next {@link #flush}. */
    void add(int source, int target) {
        sources[count] = source;
        targets[count++] = target;
        if (count == sources.length) {
            flush();
        }
    }

    void flush() {
        if (count > 0) {
            states.clear();
            from.write(sources, count, states);
            to.merge(targets, count, new ByteReader(states.array()));
            count = 0;
        }
    }
}
