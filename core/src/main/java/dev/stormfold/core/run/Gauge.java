package dev.stormfold.core.run;

import java.util.concurrent.atomic.AtomicLongArray;

/** The meters of one lane, shard or sink. Its task sets them, for a message and never for a row, and any thread reads them. */
@SuppressWarnings("EnumOrdinal") // An EnumMap that several threads may use.
public final class Gauge {
    private static final long INTERVAL_NANOS = 200_000_000;

    private final AtomicLongArray values = new AtomicLongArray(Meter.values().length);
    private final boolean watched;
    private long takenAt = System.nanoTime() - INTERVAL_NANOS;
    private volatile boolean loaded;

    Gauge(boolean watched) {
        this.watched = watched;
    }

    /** Whether to take the readings that cost something now. Only on a cluster does anybody look. */
    public boolean isDue() {
        if (!watched || System.nanoTime() - takenAt < INTERVAL_NANOS) {
            return false;
        }
        takenAt = System.nanoTime();
        return true;
    }

    public void set(Meter meter, long value) {
        values.set(meter.ordinal(), value);
    }

    public void add(Meter meter, long amount) {
        values.addAndGet(meter.ordinal(), amount);
    }

    public long get(Meter meter) {
        return values.get(meter.ordinal());
    }

    /** Says that its part is loaded. Until then its readings are too low, and are not shown. */
    public void show() {
        loaded = true;
    }

    public boolean isShown() {
        return loaded;
    }
}
