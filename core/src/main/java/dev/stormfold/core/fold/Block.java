package dev.stormfold.core.fold;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.key.Slices;
import dev.stormfold.core.plan.Stage;
import java.util.stream.IntStream;

/** Some keys, and a reader that is at the state of their folds. It is how groups travel, and how they are saved. */
public record Block(Slices keys, ByteReader states) {
    public static Block read(ByteReader in) {
        int count = in.readSize();
        int[] starts = new int[count];
        int[] ends = new int[count];
        for (int i = 0; i < count; i++) {
            starts[i] = in.skip(in.readSize());
            ends[i] = in.position();
        }
        return new Block(new Slices(in.array(), starts, ends, count), in);
    }

    public int size() {
        return keys.size();
    }

    /** Reads its states, each into the slot of its key's place. */
    public Tallies toTallies(Stage stage) {
        Tallies tallies = new Tallies(stage);
        tallies.grow(size());
        tallies.merge(IntStream.range(0, size()).toArray(), size(), states);
        return tallies;
    }
}
