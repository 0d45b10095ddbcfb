package dev.stormfold.core.output;

import dev.stormfold.core.run.Run;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * How far a stream, or the caller, has been shown a run's result. It outlives a sink that is restored within the run, and
 * keeps a stale one from going back. Sinks hold its lock while they show something.
 */
final class Audience {
    private static final Map<Run, Map<String, Audience>> BY_RUN = new WeakHashMap<>();

    private long refresh = -1;

    private Audience() {}

    static synchronized Audience of(Run run, String name) {
        return BY_RUN.computeIfAbsent(run, any -> new HashMap<>()).computeIfAbsent(name, any -> new Audience());
    }

    boolean isNew() {
        return refresh < 0;
    }

    boolean hasSeen(long other) {
        return other <= refresh;
    }

    void saw(long other) {
        refresh = Math.max(refresh, other);
    }
}
