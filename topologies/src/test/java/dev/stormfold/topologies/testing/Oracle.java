package dev.stormfold.topologies.testing;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.stormfold.core.run.Counts;
import dev.stormfold.core.window.Span;
import dev.stormfold.core.window.Window;
import dev.stormfold.topologies.testing.Group.Edges;
import dev.stormfold.topologies.testing.Group.Name;
import dev.stormfold.topologies.testing.Group.Value;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What a first stage makes of some rows, worked out one row at a time with none of the engine's code. A value is late
 * for a window that the earlier rows of its own track have closed. Windows close by the slowest track.
 */
final class Oracle {
    private static final long NEVER = Long.MIN_VALUE / 2;

    private final List<Row> rows;
    private final Window window;
    private final boolean follows;
    private final long[] reached;
    private final List<Row> onTime = new ArrayList<>();
    private final List<Value> values = new ArrayList<>();
    private final List<Row> replaced = new ArrayList<>();
    private long refused;
    private long late;
    private long partlyLate;

    Oracle(List<Row> read, int tracks, Window window, boolean follows, boolean latest) {
        this.window = window;
        this.follows = follows;
        reached = new long[tracks];
        Arrays.fill(reached, NEVER);
        List<Long> before = new ArrayList<>();
        for (Row row : read) {
            before.add(follows ? reached[row.track()] : NEVER);
            if (row.kind() != Row.Kind.TOMBSTONE) {
                reached[row.track()] = Math.max(reached[row.track()], row.time().getEpochSecond());
            }
        }
        rows = latest ? latest(read, before) : read;
        for (int i = 0; i < rows.size(); i++) {
            if (rows.get(i).isMapped()) {
                take(rows.get(i), latest ? NEVER : before.get(i));
            }
        }
        if (window != null && !window.isShared()) {
            onTime.stream().collect(groupingBy(Row::key)).values().forEach(window.counts() ? this::count : this::join);
        }
    }

    /**
     * The rows that {@code latest} keeps: the highest revision of each id since its last tombstone, and the last of those.
     * No row enters a closed window, and none leaves one.
     */
    private List<Row> latest(List<Row> read, List<Long> seen) {
        Map<String, Row> kept = new LinkedHashMap<>();
        for (int i = 0; i < read.size(); i++) {
            Row row = read.get(i);
            Row held = kept.get(row.id());
            if (isInClosed(row, seen.get(i)) || isInClosed(held, seen.get(i))) {
                refused++;
            } else if (row.kind() == Row.Kind.TOMBSTONE) {
                replaced.add(kept.remove(row.id()));
            } else if (held == null || row.revision() >= held.revision()) {
                replaced.add(kept.put(row.id(), row));
            }
        }
        replaced.removeIf(Objects::isNull);
        return List.copyOf(kept.values());
    }

    private boolean isInClosed(Row row, long seen) {
        return window != null
                && row != null
                && row.kind() != Row.Kind.TOMBSTONE
                && windowsOf(row).stream().anyMatch(edges -> edges.end() + lateness() <= seen);
    }

    /** The rows that the steps see, once all is read. */
    List<Row> kept() {
        return rows;
    }

    /** The rows that {@code latest} kept for a while. */
    List<Row> replaced() {
        return replaced;
    }

    private void take(Row row, long seen) {
        boolean timed = window != null && !window.counts();
        List<Edges> all = timed ? windowsOf(row) : List.of(Edges.NONE);
        List<Edges> open = all.stream()
                .filter(edges -> !timed || edges.end() + lateness() > seen)
                .toList();
        if (open.isEmpty()) {
            late++;
            return;
        }
        partlyLate += open.size() < all.size() ? 1 : 0;
        onTime.add(row);
        if (window == null || window.isShared()) {
            open.forEach(edges -> add(edges, row));
        }
    }

    private List<Edges> windowsOf(Row row) {
        long time = row.time().getEpochSecond();
        if (window.sessions()) {
            return List.of(edges(time, time + seconds(window.size())));
        }
        boolean months = window.size().unit() == Span.Unit.MONTHS;
        if (months || seconds(window.size()) == 86_400) {
            ZonedDateTime day = row.time().atZone(window.zone()).truncatedTo(ChronoUnit.DAYS);
            ZonedDateTime start = months ? day.withDayOfMonth(1) : day;
            return List.of(
                    edges(start.toEpochSecond(), (months ? start.plusMonths(1) : day.plusDays(1)).toEpochSecond()));
        }
        List<Edges> all = new ArrayList<>();
        long slide = seconds(window.slide());
        for (long start = time - time % slide; start + seconds(window.size()) > time; start -= slide) {
            all.add(edges(start, start + seconds(window.size())));
        }
        return all;
    }

    private Edges edges(long start, long end) {
        long wait = lateness() + (window.sessions() ? seconds(window.size()) : 0);
        return new Edges(
                start,
                end,
                false,
                !follows || end + wait <= Arrays.stream(reached).min().orElseThrow());
    }

    private void count(List<Row> ofKey) {
        for (int start = 0; start < ofKey.size(); start += (int) window.slide().amount()) {
            int end = start + (int) window.size().amount();
            Edges edges = new Edges(start, end, true, !follows || end <= ofKey.size());
            ofKey.subList(start, Math.min(end, ofKey.size())).forEach(row -> add(edges, row));
        }
    }

    private void join(List<Row> ofKey) {
        List<Row> sorted = ofKey.stream().sorted(comparing(Row::time)).toList();
        for (int first = 0, next = 1; first < sorted.size(); next++) {
            long end = sorted.get(next - 1).time().getEpochSecond() + seconds(window.size());
            if (next == sorted.size() || sorted.get(next).time().getEpochSecond() >= end) {
                Edges edges = edges(sorted.get(first).time().getEpochSecond(), end);
                sorted.subList(first, next).forEach(row -> add(edges, row));
                first = next;
            }
        }
    }

    private void add(Edges edges, Row row) {
        values.add(new Value(new Name(edges, row.key()), row.value()));
    }

    private long lateness() {
        return window.lateness().toSeconds();
    }

    private static long seconds(Span span) {
        return span.amount() / 1_000_000;
    }

    List<Value> values() {
        return values;
    }

    List<Group> groups() {
        return Group.of(values.stream()
                .filter(value -> window == null
                        || !window.finalOnly()
                        || value.name().window().closed()));
    }

    /** With no count of groups, which depends on the later steps. */
    Counts counts() {
        long rejected =
                rows.stream().filter(row -> row.kind() == Row.Kind.BAD_VALUE).count();
        long mapped = onTime.size() + late;
        return new Counts(
                rows.size(), mapped, rows.size() - mapped - rejected, rejected, 0, mapped, onTime.size(), late, 0);
    }

    /** The values that missed some of their windows, or all. */
    long reportedLate() {
        return late + partlyLate + refused;
    }
}
