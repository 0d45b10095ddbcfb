package dev.stormfold.core.run;

import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** The gauges of one task, by the names of its parts. */
public final class Gauges {
    private final Map<String, Gauge> parts = new ConcurrentHashMap<>();
    private final boolean watched;

    Gauges(boolean watched) {
        this.watched = watched;
    }

    /** A new gauge, in place of the one that the part had before it was loaded again. */
    public Gauge open(String part) {
        Gauge gauge = new Gauge(watched);
        parts.put(part, gauge);
        return gauge;
    }

    public Map<String, Gauge> parts() {
        return Collections.unmodifiableMap(parts);
    }

    /** These meters and those of saving, for the whole task, by their names among Storm's metrics. A task with no part has none. */
    public Map<String, LongSupplier> metrics(Meter... meters) {
        Map<String, LongSupplier> metrics = new TreeMap<>();
        if (!parts.isEmpty()) {
            Stream.concat(Stream.of(meters), Stream.of(Meter.STATE_BYTES, Meter.SAVES, Meter.SAVE_MICROS))
                    .forEach(meter -> metrics.put(name(meter), () -> total(meter)));
        }
        return metrics;
    }

    private static String name(Meter meter) {
        return "stormfold-" + meter.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private long total(Meter meter) {
        return parts.values().stream().mapToLong(gauge -> gauge.get(meter)).reduce(0, meter::combine);
    }
}
