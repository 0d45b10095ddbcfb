package dev.stormfold.core.output;

import dev.stormfold.core.Place;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.Field;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Random refreshes of a windowed job, with the rows that a plain map holds after each. */
public final class History {
    public static final ZoneId ZONE = ZoneId.of("Asia/Dhaka");
    public static final Instant START = Instant.parse("2025-03-30T00:00:00Z");
    public static final List<Field> COLUMNS =
            List.of(field("start", Type.TIMESTAMP), field("key", Type.TEXT), field("total", Type.NUMBER));

    private static final Duration WINDOW = Duration.ofHours(11);
    private static final String[] KEYS = {
        null, "", "a", "007", "7", "=1+1", "চা", "x\0y", "q\"r,\n", "long".repeat(3000)
    };

    public record Row(Instant start, String key, long total, boolean closed) {
        public List<Object> values() {
            return Arrays.asList(start, key, BigDecimal.valueOf(total));
        }
    }

    private final List<List<Change>> refreshes = new ArrayList<>();
    private final List<List<Row>> results = new ArrayList<>(List.of(List.of()));
    private final Random random;
    private final boolean ranked;

    public History(long seed) {
        random = new Random(seed);
        ranked = random.nextInt(3) == 0;
        Map<List<Object>, Row> rows = new HashMap<>();
        Instant oldest = START;
        for (int count = 1 + random.nextInt(25); count > 0; count--) {
            Map<List<Object>, Change> changes = new HashMap<>();
            for (int edits = random.nextInt(3) * random.nextInt(8); edits > 0; edits--) {
                Row row = new Row(
                        oldest.plus(WINDOW.multipliedBy(random.nextInt(3))),
                        KEYS[random.nextInt(KEYS.length)],
                        random.nextInt(1000),
                        false);
                if (!changes.containsKey(idOf(row))) {
                    boolean deleted = rows.containsKey(idOf(row)) && random.nextInt(3) == 0;
                    rows.compute(idOf(row), (id, old) -> deleted ? null : row);
                    changes.put(idOf(row), change(row, ranked, deleted, true));
                }
            }
            if (random.nextBoolean()) {
                close(oldest, rows, changes);
                oldest = oldest.plus(WINDOW);
            }
            List<Change> shuffled = new ArrayList<>(changes.values());
            Collections.shuffle(shuffled, random);
            refreshes.add(shuffled);
            results.add(rows.values().stream().sorted(order()).toList());
        }
    }

    private void close(Instant window, Map<List<Object>, Row> rows, Map<List<Object>, Change> changes) {
        rows.replaceAll((id, row) -> {
            if (!row.start().equals(window)) {
                return row;
            }
            Row closed = new Row(row.start(), row.key(), row.total(), true);
            changes.put(id, change(closed, ranked, false, changes.containsKey(id)));
            return closed;
        });
    }

    private Comparator<Row> order() {
        return Comparator.comparing(Row::start)
                .thenComparingLong(row -> ranked ? -row.total() : 0)
                .thenComparing(Row::key, Comparator.nullsLast(Comparator.naturalOrder()));
    }

    private static List<Object> idOf(Row row) {
        return Arrays.asList(row.start(), row.key());
    }

    /** The whole result after a refresh, in order. */
    public List<Row> after(int refresh) {
        return results.get(refresh);
    }

    /**
     * Treats sinks as the engine does: with saves, with crashes before and after a publish, and with stale copies that
     * come back. After each publish it calls the check with the refresh's number.
     */
    public void play(Supplier<ChangeSink> sinks, IntConsumer check) {
        ChangeSink sink = sinks.get();
        List<byte[]> saved = null;
        int savedAt = 0;
        int notedAt = 0;
        List<ChangeSink> stale = new ArrayList<>();
        for (int number = 1; number <= refreshes.size(); number++) {
            boolean last = number == refreshes.size();
            sink.take(number, refreshes.get(number - 1));
            if (random.nextInt(4) == 0) {
                if (random.nextBoolean()) {
                    publish(sink, false);
                }
                stale.add(sink);
                sink = sinks.get();
                if (saved != null) {
                    sink.restore(saved);
                }
                for (int again = savedAt + 1; again <= number; again++) {
                    sink.take(again, refreshes.get(again - 1));
                    if (again == notedAt) {
                        sink.wasPublished();
                    }
                }
            }
            if (!last && random.nextInt(4) == 0) {
                continue;
            }
            publish(sink, false);
            if (!stale.isEmpty() && random.nextInt(3) == 0) {
                stale.remove(0).publish(false);
            }
            publish(sink, last);
            check.accept(number);
            notedAt = random.nextBoolean() ? number : notedAt;
            if (random.nextInt(4) == 0) {
                saved = sink.save();
                savedAt = number;
            }
        }
    }

    private static void publish(ChangeSink sink, boolean stopping) {
        if (!sink.publish(stopping)) {
            throw new AssertionError("the sink did not publish");
        }
    }

    public static Schema schema(String writer) {
        return new Schema("totals", COLUMNS, List.of(0, 1), true, ZONE, writer);
    }

    public static Field field(String name, Type type) {
        return new Field(name, type, Place.NOWHERE);
    }

    public static Change open(String key, long total) {
        return change(new Row(START, key, total, false), false, false, true);
    }

    public static Change closed(Instant start, String key, long total) {
        return change(new Row(start, key, total, true), false, false, true);
    }

    public static Change deleted(String key) {
        return change(new Row(START, key, 0, false), false, true, true);
    }

    static Change change(Row row, boolean ranked, boolean deleted, boolean differs) {
        long window = Values.micros(row.start()) ^ Long.MIN_VALUE;
        byte[] key = encode(COLUMNS.subList(1, 2), Arrays.asList(row.key()));
        byte[] id = ByteBuffer.allocate(8 + key.length).putLong(window).put(key).array();
        byte[] order = ByteBuffer.allocate(16 + key.length)
                .putLong(window)
                .putLong(~row.total())
                .put(key)
                .array();
        List<Object> values = deleted ? Arrays.asList(row.start(), row.key(), null) : row.values();
        return new Change(id, ranked ? order : new byte[0], encode(COLUMNS, values), deleted, differs, row.closed());
    }

    public static byte[] encode(List<Field> columns, List<?> values) {
        ByteWriter out = new ByteWriter();
        for (int i = 0; i < columns.size(); i++) {
            Values.column(columns.get(i).type(), new Object[] {values.get(i)}).encode(0, out);
        }
        return out.toArray();
    }
}
