package dev.stormfold.core.window;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Numbers the panes of time in a zone. Panes of up to an hour all last as long. Longer ones go by the wall clock and the
 * calendar, so a day may last 23 hours or 25. Weeks start on Monday.
 */
final class Ruler {
    private static final long SECOND = 1_000_000;
    private static final long HOUR = 3600 * SECOND;
    private static final long DAY = 24 * HOUR;
    private static final long FIRST_MONDAY = 4 * DAY;

    /** Short panes line up with the offset that a zone had at this instant, for good. */
    private static final Instant REFERENCE = Instant.ofEpochSecond(1_735_689_600);

    private final long length;
    private final boolean months;
    private final boolean even;
    private final long origin;
    private final ZoneRules rules;

    // The pane last asked for, since looking into a zone is slow and times come in runs.
    private long pane;
    private long start;
    private long end;

    Ruler(Span span, ZoneId zone) {
        length = span.amount();
        months = span.unit() == Span.Unit.MONTHS;
        rules = zone.getRules();
        boolean rows = span.unit() == Span.Unit.ROWS;
        even = rows || (!months && (length <= HOUR || rules.isFixedOffset()));
        long monday = length % (7 * DAY) == 0 ? FIRST_MONDAY : 0;
        long offset = even ? rules.getOffset(REFERENCE).getTotalSeconds() * SECOND : 0;
        origin = rows || length == 1 ? 0 : monday - offset;
    }

    long paneOf(long time) {
        if (time < start || time >= end) {
            pane = even ? Math.floorDiv(time - origin, length) : byTheWall(time);
            start = startOf(pane);
            end = startOf(pane + 1);
        }
        return pane;
    }

    private long byTheWall(long time) {
        Instant instant = Instant.ofEpochSecond(Math.floorDiv(time, SECOND));
        long wall = time + rules.getOffset(instant).getTotalSeconds() * SECOND;
        long found = Math.floorDiv(wall - origin, length);
        if (months) {
            LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(wall, DAY));
            found = Math.floorDiv(day.getYear() * 12L + day.getMonthValue() - 1, length);
        }
        // When clocks go back, the wall shows times of a pane that has already ended.
        while (startOf(found + 1) <= time) {
            found++;
        }
        return found;
    }

    long startOf(long number) {
        if (even) {
            return origin + number * length;
        }
        long wall = months
                ? LocalDate.of(0, 1, 1).plusMonths(number * length).toEpochDay() * DAY
                : origin + number * length;
        LocalDateTime local = LocalDateTime.ofEpochSecond(Math.floorDiv(wall, SECOND), 0, ZoneOffset.UTC);
        ZoneOffsetTransition change = rules.getTransition(local);
        return change != null && change.isGap()
                ? change.toEpochSecond() * SECOND
                : wall - rules.getOffset(local).getTotalSeconds() * SECOND;
    }
}
