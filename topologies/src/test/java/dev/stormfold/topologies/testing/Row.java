package dev.stormfold.topologies.testing;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A row of input, and the partition or file that it is in. The jobs under test leave out those whose value is 0. */
record Row(int track, Kind kind, String id, int revision, String key, long value, Instant time) {
    static final List<String> COLUMNS = List.of("id", "revision", "k", "v", "t");

    /** Five days before the clocks of Berlin go forward. */
    static final Instant START = Instant.parse("2025-03-25T00:00:00Z");

    enum Kind {
        GOOD,
        BAD_VALUE,
        TOMBSTONE
    }

    String line() {
        return switch (kind) {
            case GOOD -> id + "," + revision + "," + key + "," + value + "," + time;
            case BAD_VALUE -> id + "," + revision + "," + key + ",bad," + time;
            case TOMBSTONE -> id + ",,,,";
        };
    }

    boolean isMapped() {
        return kind == Kind.GOOD && value != 0;
    }

    /** Rows whose time mostly moves on by a few units, and now and then goes far back. An id keeps to one track. */
    static List<Row> random(Random random, int tracks, Duration unit, boolean tombstones) {
        List<Row> rows = new ArrayList<>();
        int keys = 1 + random.nextInt(6);
        int ids = 1 + random.nextInt(8);
        long clock = 0;
        for (int left = 5 + random.nextInt(45); left > 0; left--) {
            clock += random.nextInt(12) == 0 ? random.nextInt(30) : random.nextInt(4);
            int track = random.nextInt(tracks);
            int odds = random.nextInt(16);
            rows.add(new Row(
                    track,
                    odds == 0 ? Kind.BAD_VALUE : odds == 1 && tombstones ? Kind.TOMBSTONE : Kind.GOOD,
                    "id" + track + random.nextInt(ids),
                    random.nextInt(4),
                    "k" + random.nextInt(keys),
                    random.nextInt(19) - 9,
                    START.plus(unit.multipliedBy(clock - (random.nextInt(3) == 0 ? random.nextInt(25) : 0)))));
        }
        return rows;
    }
}
