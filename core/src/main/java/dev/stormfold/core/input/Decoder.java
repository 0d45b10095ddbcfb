package dev.stormfold.core.input;

import dev.stormfold.core.expression.Batch;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Turns a chunk into batches that hold the columns a job reads. It keeps nothing between chunks. */
public interface Decoder extends Serializable {
    /** Takes the batches of a chunk, in order. */
    interface Receiver {
        /**
         * A record that could not be decoded is a rejected row of the batch.
         *
         * @param origins where rows came from, to be asked only during this call
         */
        void accept(Batch batch, Origins origins);

        /**
         * Says, after its last batch, that a lane ends inside a file.
         *
         * @param nextLine the line at which the next lane takes over, or {@link Origin#NO_LINE} at a flaw
         */
        default void ended(long nextLine, @Nullable Flaw flaw) {
            if (flaw != null) {
                throw flaw.toException();
            }
        }
    }

    /** Returns what the chunk showed of the input's columns. */
    Sightings decode(byte[] head, byte[] body, Receiver receiver);
}
