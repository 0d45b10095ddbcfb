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
import java.util.Arrays;
import java.util.List;

/**
 * Keys with their accumulators. A map task folds rows into groups and writes them as blocks; a shard merges blocks.
 *
 * <p>A block is how many groups it has, their keys, and the state of each fold in turn.
 */
final class Groups {
    private final Stage stage;
    private final KeyCodec codec;
    private final Keys keys = new Keys(8);
    private final KeyTable[] tables;
    private final List<Accumulators> folds = new ArrayList<>();

    /** Each section of the keys has a table of its own. */
    Groups(Stage stage, int sections) {
        this.stage = stage;
        tables = new KeyTable[sections];
        Arrays.setAll(tables, section -> new KeyTable(keys));
        List<Type> types = new ArrayList<>();
        for (Stage.Key key : stage.keys()) {
            types.add(key.field().type());
        }
        codec = new KeyCodec(types);
        clear();
    }

    int size() {
        return keys.size();
    }

    Keys keys() {
        return keys;
    }

    /** Folds each pair into the group of its key, and returns those groups. It is for groups of one section. */
    int[] combine(Pairs pairs) {
        return fold(pairs, tables[0].numberAll(codec.encode(pairs.keys(), pairs.size())));
    }

    /** Makes each pair a new group, whatever its key, and returns those groups. */
    int[] append(Pairs pairs) {
        Slices added = codec.encode(pairs.keys(), pairs.size());
        int[] groups = new int[added.size()];
        for (int i = 0; i < groups.length; i++) {
            groups[i] = keys.add(added.bytes(), added.starts()[i], added.ends()[i]);
        }
        return fold(pairs, groups);
    }

    private int[] fold(Pairs pairs, int[] groups) {
        for (int i = 0; i < folds.size(); i++) {
            Pairs.Arguments arguments = pairs.arguments().get(i);
            folds.get(i).grow(size());
            folds.get(i).add(arguments.among(groups), arguments.size(), arguments.columns());
        }
        return groups;
    }

    /** Writes a block of the first {@code count} of these groups. */
    void write(int[] groups, int count, ByteWriter out) {
        out.writeCount(count);
        for (int i = 0; i < count; i++) {
            out.writeSized(keys.bytes(), keys.start(groups[i]), keys.end(groups[i]));
        }
        for (Accumulators fold : folds) {
            fold.write(groups, count, out);
        }
    }

    void merge(int section, ByteReader block) {
        int count = block.readSize();
        int[] starts = new int[count];
        int[] ends = new int[count];
        for (int i = 0; i < count; i++) {
            starts[i] = block.skip(block.readSize());
            ends[i] = block.position();
        }
        int[] groups = tables[section].numberAll(new Slices(block.array(), starts, ends, count));
        for (Accumulators fold : folds) {
            fold.grow(size());
            fold.merge(groups, count, block);
        }
    }

    /** Makes sure of the one group of a stage with no key, which has a result even when there are no rows. */
    void addGroupOfAll() {
        if (size() == 0) {
            keys.endKey();
        }
        for (Accumulators fold : folds) {
            fold.grow(size());
        }
    }

    /** A row for each of these groups, with its keys and the results of its folds. */
    Batch finish(int[] groups) {
        Batch batch = new Batch(groups.length);
        List<Column> parts = codec.decode(keys.slices(groups));
        for (int i = 0; i < parts.size(); i++) {
            batch.put(stage.keys().get(i).field(), parts.get(i));
        }
        for (int i = 0; i < folds.size(); i++) {
            batch.put(stage.folds().get(i).field(), folds.get(i).finish(groups, groups.length));
        }
        return batch;
    }

    void clear() {
        for (KeyTable table : tables) {
            table.clear();
        }
        folds.clear();
        for (Stage.Fold fold : stage.folds()) {
            folds.add(fold.aggregate().start());
        }
    }
}
