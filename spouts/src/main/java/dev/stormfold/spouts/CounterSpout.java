package dev.stormfold.spouts;

import dev.stormfold.core.input.ChunkReader;
import dev.stormfold.core.input.CounterChunks;
import dev.stormfold.core.input.Source;

/** Counts from 0, in memory. Its tasks share the range. */
public final class CounterSpout extends LaneSpout {
    private final Source.Counter source;

    public CounterSpout(Source.Counter source) {
        this.source = source;
    }

    @Override
    protected ChunkReader openLane(ChunkReader.Lane lane) {
        return new CounterChunks(source, lane);
    }
}
