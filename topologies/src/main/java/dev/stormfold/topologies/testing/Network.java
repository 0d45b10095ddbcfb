package dev.stormfold.topologies.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The messages on their way. With faults, any may be lost, arrive twice or overtake others. */
final class Network {
    private static final double MOST_LOSS = 0.1;
    private static final double MOST_REPEATS = 0.2;
    private static final double EARLY_TIMEOUTS = 0.002;

    private final List<Runnable> inFlight = new ArrayList<>();
    private final Random random;
    private final boolean faults;
    private final double loss;
    private final double repeats;

    Network(Random random, boolean faults) {
        this.random = random;
        this.faults = faults;
        loss = faults ? MOST_LOSS * random.nextDouble() : 0;
        repeats = faults ? MOST_REPEATS * random.nextDouble() : 0;
    }

    /** Sends one message, given as what its arrival does. */
    void send(Runnable arrival) {
        if (random.nextDouble() >= loss) {
            inFlight.add(arrival);
        }
        if (random.nextDouble() < repeats) {
            inFlight.add(arrival);
        }
    }

    boolean isEmpty() {
        return inFlight.isEmpty();
    }

    void deliverOne() {
        inFlight.remove(faults ? random.nextInt(inFlight.size()) : 0).run();
    }

    /** Whether timers fire now, though messages are still on their way. */
    boolean timesOutEarly() {
        return faults && random.nextDouble() < EARLY_TIMEOUTS / (1 + inFlight.size() / 50.0);
    }
}
