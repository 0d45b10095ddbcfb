package dev.stormfold.topologies.testing;

import dev.stormfold.core.state.Store;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Decides what befalls tasks, and when. Each seed has a temper of its own. Mishaps run out, so that a job can end. */
class Faults {
    private static final int MOST_MISHAPS = 8;

    /** The moments at which a mishap can strike. All but the first are inside a save, or a publication. */
    enum Moment {
        BETWEEN_STEPS,
        BEFORE_FILE,
        AFTER_FILE,
        CLEANING_UP,
        BEFORE_PUBLISHING,
        AFTER_PUBLISHING
    }

    enum Mishap {
        NONE,
        /** The rest of the job goes on for a while. */
        DELAY,
        CRASH_ONE,
        /** Every task dies, and whatever was not synced is torn. */
        CRASH_ALL,
        /** The task is given up for dead and replaced, but runs on. */
        TWIN,
        /** The same, and it stands still for a long time first. */
        FROZEN_TWIN
    }

    private static final List<Mishap> SERIOUS =
            List.of(Mishap.CRASH_ONE, Mishap.CRASH_ALL, Mishap.TWIN, Mishap.FROZEN_TWIN);

    private final Random random;
    private final boolean on;
    private final double betweenSteps;
    private final double inSaves;
    private final double delays;
    private int left;

    Faults(Random random, boolean on) {
        this.random = random;
        this.on = on;
        betweenSteps = Math.pow(0.5, 6 + random.nextInt(5));
        inSaves = Math.pow(0.5, 4 + random.nextInt(5));
        delays = 0.2 * random.nextDouble();
        left = random.nextInt(MOST_MISHAPS + 1);
    }

    final Random random() {
        return random;
    }

    /** Whether anything at all is left to chance. */
    boolean areOn() {
        return on;
    }

    /** Allows for another mishap, in a job that goes on and on. */
    final void renew() {
        left = Math.min(MOST_MISHAPS, left + random.nextInt(2));
    }

    Mishap at(Moment moment) {
        if (!on) {
            return Mishap.NONE;
        }
        double chance = switch (moment) {
            case BETWEEN_STEPS -> betweenSteps;
            case BEFORE_FILE, AFTER_FILE, CLEANING_UP -> inSaves;
            case BEFORE_PUBLISHING, AFTER_PUBLISHING -> 4 * inSaves;
        };
        if (left > 0 && random.nextDouble() < chance) {
            left--;
            return SERIOUS.get(random.nextInt(SERIOUS.size()));
        }
        return moment != Moment.BETWEEN_STEPS && random.nextDouble() < delays ? Mishap.DELAY : Mishap.NONE;
    }

    /** A store as tasks see it. */
    Store disk(Store sound) {
        return sound;
    }

    /** The values of a tuple as they arrive from a component, or null if it is lost. */
    @Nullable
    List<Object> arriving(String from, List<Object> sent) {
        return sent;
    }
}
