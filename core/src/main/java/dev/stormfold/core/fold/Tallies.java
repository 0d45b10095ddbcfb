package dev.stormfold.core.fold;

import dev.stormfold.core.aggregate.Accumulators;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.plan.Stage;
import java.util.ArrayList;
import java.util.List;

/** The accumulators of all a stage's folds, in slots that are numbered from 0. */
public final class Tallies {
    private final List<Accumulators> folds = new ArrayList<>();
    private int size;

    public Tallies(Stage stage) {
        for (Stage.Fold fold : stage.folds()) {
            folds.add(fold.aggregate().start());
        }
    }

    public int size() {
        return size;
    }

    /** Returns a new slot, which has seen no values. */
    public int add() {
        return size++;
    }

    public void grow(int slots) {
        size = Math.max(size, slots);
    }

    /** Folds pair i into {@code slots[i]}. */
    void fold(Pairs pairs, int[] slots) {
        for (int i = 0; i < folds.size(); i++) {
            Pairs.Arguments arguments = pairs.arguments().get(i);
            grown(i).add(arguments.among(slots), arguments.size(), arguments.columns());
        }
    }

    public void write(int[] slots, int count, ByteWriter out) {
        for (int i = 0; i < folds.size(); i++) {
            grown(i).write(slots, count, out);
        }
    }

    /** The state of one slot. */
    public byte[] state(int slot) {
        ByteWriter out = new ByteWriter();
        write(new int[] {slot}, 1, out);
        return out.toArray();
    }

    /** Reads what one {@link #write} wrote, and merges state i into {@code slots[i]}. */
    public void merge(int[] slots, int count, ByteReader in) {
        for (int i = 0; i < folds.size(); i++) {
            grown(i).merge(slots, count, in);
        }
    }

    /** Merges in the {@link #state} of one slot. */
    void merge(int slot, byte[] state) {
        merge(new int[] {slot}, 1, new ByteReader(state));
    }

    public Column finish(int fold, int[] slots) {
        return grown(fold).finish(slots, slots.length);
    }

    private Accumulators grown(int fold) {
        Accumulators accumulators = folds.get(fold);
        accumulators.grow(size);
        return accumulators;
    }
}
