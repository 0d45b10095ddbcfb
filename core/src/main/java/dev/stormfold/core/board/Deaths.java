package dev.stormfold.core.board;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.run.Meter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Tells a worker that keeps dying from one that was only unlucky. Each new copy notes where the job is held up. If that is
 * the same place time after time, starting again will not help.
 *
 * @param last when the worker was last started again, in milliseconds since 1970
 * @param holdUps how many starts in a row have found the job at each place
 */
record Deaths(long last, Map<String, Integer> holdUps) {
    static final Deaths NONE = new Deaths(0, Map.of());

    /** One more death than this ends the job. */
    static final int MOST = 3;

    /** Deaths that are further apart have nothing to do with each other. */
    private static final long RELATED_MILLIS = Duration.ofHours(1).toMillis();

    /** Only then is it worth reading every report. All workers start again at a rebalance, and must not all do that. */
    boolean isRecent(long now) {
        return now - last < RELATED_MILLIS;
    }

    /** With one more death, that of the copy that wrote {@code dead}. */
    Deaths after(Report dead, List<Report> reports, boolean follows, long now) {
        Map<String, Report.Part> parts = Report.parts(reports);
        List<String> places = new ArrayList<>();
        parts.forEach((name, part) -> {
            if (part.get(Meter.IN_FLIGHT) > 0) {
                places.add(name + " at " + part.get(Meter.SETTLED));
            }
        });
        // A job that follows may have had nothing to do.
        if (!follows || !dead.steady()) {
            places.add("row " + Report.total(parts.values(), Meter.ROWS));
        }
        Map<String, Integer> counts = new TreeMap<>();
        places.forEach(place -> counts.put(place, holdUps.getOrDefault(place, 0) + 1));
        return new Deaths(now, counts);
    }

    boolean areTooMany() {
        return holdUps.values().stream().anyMatch(starts -> starts >= MOST);
    }

    ByteWriter write() {
        ByteWriter out = Papers.blank();
        out.writeCount(last);
        Papers.writeAll(out, holdUps.entrySet(), holdUp -> {
            out.writeString(holdUp.getKey());
            out.writeCount(holdUp.getValue());
        });
        return out;
    }

    static Deaths read(ByteReader in) {
        Deaths deaths = new Deaths(in.readCount(), new TreeMap<>());
        for (int left = in.readSize(); left > 0; left--) {
            deaths.holdUps.put(in.readString(), in.readSize());
        }
        return deaths;
    }
}
