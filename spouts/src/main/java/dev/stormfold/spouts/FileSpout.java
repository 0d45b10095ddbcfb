package dev.stormfold.spouts;

import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.ChunkReader;
import dev.stormfold.core.input.DividedFiles;
import java.util.List;

/** Reads files. Its tasks share them, and the splits of large ones. */
public final class FileSpout extends LaneSpout {
    private final DividedFiles files;
    private final List<Field> columns;

    /** Every file's header must have these columns. */
    public FileSpout(DividedFiles files, List<Field> columns) {
        this.files = files;
        this.columns = columns;
    }

    @Override
    protected ChunkReader openLane(ChunkReader.Lane lane) {
        return files.open(files.shares().get(lane.number()), columns, lane);
    }
}
