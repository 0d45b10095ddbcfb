package dev.stormfold.core.engine;

import dev.stormfold.core.run.Guard;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Tuning;
import dev.stormfold.core.state.Saver;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How a job runs.
 *
 * @param state its state directory, or null if it keeps none
 * @param writer tells that state from any other, which a worker might see at the same path
 * @param setsAside whether a bad row is set aside, or stops the job
 */
public record Mode(boolean follows, @Nullable String state, String writer, boolean setsAside) implements Serializable {
    public boolean isDurable() {
        return state != null;
    }

    /** A bounded job takes few snapshots, since it is seldom resumed. One that follows must start again quickly. */
    public Saver.Place place(Run run, Guard guard, Tuning tuning) {
        long chunk = tuning.chunkBytes();
        return new Saver.Place(state, run, guard, (follows ? 2 : 32) * chunk, chunk / 64, tuning.gathering());
    }
}
