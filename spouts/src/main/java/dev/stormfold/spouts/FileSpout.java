package dev.stormfold.spouts;

import static java.util.Objects.requireNonNull;

import dev.stormfold.core.board.Board;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.ChunkReader;
import dev.stormfold.core.input.Deal;
import dev.stormfold.core.input.DividedFiles;
import dev.stormfold.core.input.Share;
import dev.stormfold.core.run.Run;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.storm.task.TopologyContext;

/** Reads files. Its tasks share them, and the splits of large ones. */
public final class FileSpout extends LaneSpout {
    private final DividedFiles files;
    private final List<Field> columns;

    private transient Map<Integer, Share> shares = Map.of();

    /** Every file's header must have these columns. */
    public FileSpout(DividedFiles files, List<Field> columns) {
        this.files = files;
        this.columns = columns;
    }

    @Override
    protected List<Integer> lanesOf(Map<String, Object> settings, TopologyContext context) {
        List<Share> all = files.shares();
        List<Integer> own = super.lanesOf(settings, context);
        String state = reading().mode().state();
        if (state != null
                && Run.isSubmitted(settings)
                && !all.stream().allMatch(share -> share.hosts().isEmpty())) {
            Board board = Board.of(state, context.getStormId());
            int[] tasks =
                    Placement.agree(board, "deal-" + (reading().index() + 1), hosts -> Deal.of(all, hosts), context);
            own = IntStream.range(0, tasks.length)
                    .filter(lane -> tasks[lane] == context.getThisTaskIndex())
                    .boxed()
                    .toList();
        }
        shares = new HashMap<>();
        for (int lane : own) {
            shares.put(lane, all.get(lane));
        }
        return own;
    }

    @Override
    protected ChunkReader openLane(ChunkReader.Lane lane) {
        return files.open(requireNonNull(shares.get(lane.number())), columns, lane);
    }
}
