package dev.stormfold.spouts;

import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.ChunkReader;
import dev.stormfold.core.input.FollowedChunks;
import dev.stormfold.core.input.PipeChunks;
import java.util.List;

/** Reads files or pipes as they are written. */
final class FollowingSpout extends LaneSpout {
    private final FollowedFiles source;
    private final List<Field> columns;

    FollowingSpout(FollowedFiles source, List<Field> columns) {
        this.source = source;
        this.columns = columns;
    }

    @Override
    protected ChunkReader openLane(ChunkReader.Lane lane) {
        return source.resumes()
                ? new FollowedChunks(source.patterns(), source.options(), columns, lane)
                : new PipeChunks(source.patterns(), source.options(), columns, lane);
    }
}
