package dev.stormfold.topologies.testing;

import dev.stormfold.core.state.Journal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What outlasts every task: the clock, the disk, and what has been published. */
final class World {
    final Faults faults;
    final List<Screen> screens = new ArrayList<>();

    /** Microseconds since 1970. */
    long now;

    private final Map<String, MemoryStore> parts = new TreeMap<>();

    World(Faults faults, Instant start) {
        this.faults = faults;
        now = start.getEpochSecond() * 1_000_000 + start.getNano() / 1000;
    }

    Instant instant() {
        return Instant.EPOCH.plus(now, ChronoUnit.MICROS);
    }

    /** Makes the state that a directory would be given at the first start. */
    void makeState(List<String> names) {
        for (String name : names) {
            MemoryStore store = new MemoryStore(name);
            try {
                Journal.start(store);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            parts.put(name, store);
        }
    }

    MemoryStore store(String part) {
        MemoryStore store = parts.get(part);
        if (store == null) {
            throw Journal.damaged(part + " is missing");
        }
        return store;
    }

    void cutPower() {
        parts.values().forEach(store -> store.cutPower(faults.random()));
    }

    long stateBytes() {
        return parts.values().stream().mapToLong(MemoryStore::bytes).sum();
    }
}
