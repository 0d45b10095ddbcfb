package dev.stormfold.spouts;

import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.ChunkReader;
import dev.stormfold.core.input.FileChunks;
import dev.stormfold.core.input.ResumedChunks;
import dev.stormfold.core.input.Source;
import java.util.List;

/** Reads files. Its tasks share them, a whole file to a task. */
public final class FileSpout extends LaneSpout {
    private final Source.Files source;
    private final List<Field> columns;

    /** Every file's header must have these columns. */
    public FileSpout(Source.Files source, List<Field> columns) {
        this.source = source;
        this.columns = columns;
    }

    @Override
    protected ChunkReader openLane(ChunkReader.Lane lane) {
        FileChunks files = new FileChunks(source, columns, lane.number(), lane.lanes(), lane.run());
        return lane.durable() ? new ResumedChunks(files) : files;
    }
}
