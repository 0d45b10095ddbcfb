package dev.stormfold.core.run;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is to be done when a run closes. */
final class CleanUps {
    private final List<Runnable> waiting = new ArrayList<>();
    private boolean done;

    /** One that comes too late is done at once. */
    void add(Runnable cleanUp) {
        synchronized (this) {
            if (!done) {
                waiting.add(cleanUp);
                return;
            }
        }
        cleanUp.run();
    }

    /** Does them all, whatever they throw, and returns the first exception. */
    synchronized @Nullable RuntimeException runAll() {
        done = true;
        RuntimeException first = null;
        for (Runnable cleanUp : waiting) {
            try {
                cleanUp.run();
            } catch (RuntimeException e) {
                first = first == null ? e : first;
            }
        }
        waiting.clear();
        return first;
    }
}
