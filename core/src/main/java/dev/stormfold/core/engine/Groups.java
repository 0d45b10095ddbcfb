package dev.stormfold.core.engine;

import dev.stormfold.core.aggregate.Accumulators;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.key.KeyCodec;
import dev.stormfold.core.key.KeyTable;
import dev.stormfold.core.key.Keys;
import dev.stormfold.core.key.Slices;
import dev.stormfold.core.plan.Stage;
import java.util.ArrayList;
import java.util.List;

/**
 * Keys with their accumulators. A map task folds rows into groups and writes them as blocks; a shard merges blocks.
 *
 * <p>A block is how many groups it has, their keys, and the state of each fold in turn.
 */
final class Groups {
    private final Stage stage;
    private final KeyCodec codec;
    private final KeyTable table = new KeyTable();
    private final List<Accumulators> folds = new ArrayList<>();

    Groups(Stage stage) {
        this.stage = stage;
        List<Type> types = new ArrayList<>();
        for (Stage.Key key : stage.keys()) {
            types.add(key.field().type());
        }
        codec = new KeyCodec(types);
        clear();
    }

    int size() {
        return table.size();
    }

    Keys keys() {
        return table.keys();
    }

    Slices encodeKeys(Pairs pairs) {
        return codec.encode(pairs.keys(), pairs.size());
    }

    /** The group of each key, new or not. */
    int[] find(Slices keys) {
        return table.numberAll(keys);
    }

    /** Folds pair i into {@code groups[i]}, of which there are {@code count} in all. */
    void add(Pairs pairs, int[] groups, int count) {
        for (int i = 0; i < folds.size(); i++) {
            Pairs.Arguments arguments = pairs.arguments().get(i);
            folds.get(i).grow(count);
            folds.get(i).add(arguments.among(groups), arguments.size(), arguments.columns());
        }
    }

    /** Writes a block of the first {@code count} of these groups, whose keys are given by group. */
    void write(Slices keys, int[] groups, int count, ByteWriter out) {
        out.writeCount(count);
        for (int i = 0; i < count; i++) {
            out.writeSized(keys.bytes(), keys.starts()[groups[i]], keys.ends()[groups[i]]);
        }
        for (Accumulators fold : folds) {
            fold.write(groups, count, out);
        }
    }

    void merge(ByteReader block) {
        int count = block.readSize();
        int[] starts = new int[count];
        int[] ends = new int[count];
        for (int i = 0; i < count; i++) {
            starts[i] = block.skip(block.readSize());
            ends[i] = block.position();
        }
        int[] groups = find(new Slices(block.array(), starts, ends, count));
        for (Accumulators fold : folds) {
            fold.grow(size());
            fold.merge(groups, count, block);
        }
    }

    /** Makes sure of the one group of a stage with no key, which has a result even when there are no rows. */
    void addGroupOfAll() {
        table.number(new byte[0], 0, 0);
        for (Accumulators fold : folds) {
            fold.grow(size());
        }
    }

    /** A row for each of these groups, with its keys and the results of its folds. */
    Batch finish(int[] groups) {
        Batch batch = new Batch(groups.length);
        List<Column> keys = codec.decode(keys().slices(groups));
        for (int i = 0; i < keys.size(); i++) {
            batch.put(stage.keys().get(i).field(), keys.get(i));
        }
        for (int i = 0; i < folds.size(); i++) {
            batch.put(stage.folds().get(i).field(), folds.get(i).finish(groups, groups.length));
        }
        return batch;
    }

    void clear() {
        table.clear();
        folds.clear();
        for (Stage.Fold fold : stage.folds()) {
            folds.add(fold.aggregate().start());
        }
    }
}
