package dev.stormfold.topologies.testing;

import java.util.HashSet;
import java.util.Set;

/** A spout's tuple and all that is anchored to it, as Storm's acker tracks them. It ends once: acked or failed. */
final class AckTree {
    private final Set<Object> unacked = new HashSet<>();
    private final Runnable ack;
    private final Runnable fail;
    private boolean ended;

    AckTree(Runnable ack, Runnable fail) {
        this.ack = ack;
        this.fail = fail;
    }

    /** Adds a tuple, and returns what stands for it. */
    Object add() {
        Object edge = new Object();
        unacked.add(edge);
        return edge;
    }

    void ack(Object edge) {
        unacked.remove(edge);
        if (unacked.isEmpty()) {
            end(ack);
        }
    }

    void fail() {
        end(fail);
    }

    boolean hasEnded() {
        return ended;
    }

    private void end(Runnable tellSpout) {
        if (!ended) {
            ended = true;
            tellSpout.run();
        }
    }
}
