package dev.stormfold.core.board;

import static java.util.Objects.requireNonNull;

import dev.stormfold.core.JobException;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.state.StateDirectory;
import dev.stormfold.core.storage.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes a job's state, makes it ready for the workers of a cluster, and keeps other runs away until it is closed. */
public final class Handover implements AutoCloseable {
    private final Plan plan;
    private final Path state;
    private final StateDirectory.Lock lock;
    private @Nullable Landmarks unclaimed;

    private Handover(Plan plan, boolean killed) {
        this.plan = plan;
        state = Storage.path(requireNonNull(plan.upkeep().state()));
        lock = StateDirectory.lock(plan, killed);
    }

    /** Acts on {@code fresh}. It refuses state that is in use, by a local run or by a topology whose workers run. */
    public static Handover begin(Plan plan) {
        return new Handover(plan, false);
    }

    /** Likewise, once Nimbus has said that it runs no topology with this state. So it waits for a killed one's workers to go. */
    public static Handover afterAskingNimbus(Plan plan) {
        return new Handover(plan, true);
    }

    /** The whole of it for a job, with state or without, that somebody else will submit. Its workers claim the state. */
    public static <T> T toWhoeverSubmits(Plan plan, Supplier<T> wiring) {
        if (plan.upkeep().state() == null) {
            return wiring.get();
        }
        try (Handover handover = begin(plan)) {
            T wired = handover.prepare(wiring);
            handover.unclaimed = null;
            return wired;
        }
    }

    /** Why a job that keeps no state may not have more than one worker. */
    public static JobException spreadWithNoState() {
        return JobException.invalid(
                "a job with no state cannot be spread over several workers: losing one would change its result\n"
                        + "Give it a state directory that they all can see, or set topology.workers to 1.");
    }

    /** Takes back a state that was handed over, for a topology that runs in this process after all. */
    public static StateDirectory.Lock takeBack(String state) {
        Path directory = Storage.path(state);
        try {
            Landmarks landmarks = Landmarks.read(directory);
            StateDirectory.Lock lock = StateDirectory.lock(directory, false);
            landmarks.tidy();
            return lock;
        } catch (IOException e) {
            throw JobException.cannot("use the state in " + state, e);
        }
    }

    /** Runs the wiring, which makes or checks the state, and then notes the paths that workers must see. */
    public <T> T prepare(Supplier<T> wiring) {
        try {
            Papers.directory(state.resolve(Board.DIRECTORY));
            T wired = wiring.get();

            unclaimed = Landmarks.note(plan, state);
            return wired;
        } catch (IOException e) {
            throw JobException.cannot("use the state in " + state, e);
        }
    }

    /** Gives the state to the topology with this id, which has been submitted. */
    public Board to(String topology) {
        Board board = new Board(state, topology);
        try {
            Tenancy.grant(board);
        } catch (IOException e) {
            throw JobException.cannot("use the state in " + state, e);
        }
        unclaimed = null;
        return board;
    }

    @Override
    public void close() {
        try (lock) {
            if (unclaimed != null) {
                unclaimed.tidy();
            }
        }
    }
}
