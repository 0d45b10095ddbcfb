package dev.stormfold.core.engine;

import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.fold.Pairs;
import dev.stormfold.core.input.Origins;
import dev.stormfold.core.key.Slices;
import dev.stormfold.core.lane.Message;

/** Makes the bodies of a chunk's partials out of its pairs. */
interface Dealer {
    /** Takes the pairs that came of some of a batch's rows. */
    interface Taker {
        void add(Slices keys, Pairs pairs, Batch batch, Origins origins);
    }

    /** As a {@link Taker}. */
    void add(Slices keys, Pairs pairs, Batch batch, Origins origins);

    /** Returns the body of each shard's partial, and forgets the chunk. */
    byte[][] finish(Message chunk);
}
