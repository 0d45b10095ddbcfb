package dev.stormfold.core.window;

import dev.stormfold.core.JobException;
import java.io.Serializable;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;

/**
 * How values are grouped by time, or by their count within a key. A window is {@code [start, end)}.
 *
 * @param size the length of a window, or the gap that ends a session
 * @param slide how far apart windows start, which is the size unless they overlap
 * @param lateness how long after its end a window of a following job takes rows
 * @param ahead how far past the clock the time of a row may be, in a following job
 * @param idle how long a partition or a file that has no more rows holds windows open
 * @param finalOnly whether a following job publishes a window only when it closes
 */
public record Window(
        boolean sessions,
        Span size,
        Span slide,
        ZoneId zone,
        Duration lateness,
        Duration ahead,
        Duration idle,
        boolean finalOnly)
        implements Serializable {
    public static final Duration LATENESS = Duration.ofHours(1);
    public static final Duration AHEAD = Duration.ofHours(1);
    public static final Duration IDLE = Duration.ofMinutes(1);

    private static final int MOST_OVERLAP = 100_000;
    private static final Duration LONGEST = Duration.ofDays(365_250);

    public Window {
        if (size.amount() < 1 || slide.amount() < 1) {
            throw JobException.invalid("a window's size, slide or gap must be more than zero");
        }
        if (slide.unit() != size.unit()) {
            throw JobException.invalid("a window's size and slide must be both times, both months or both rows");
        }
        if (slide.amount() > size.amount()) {
            throw JobException.invalid("this slide is longer than the size, so some rows would be in no window\n"
                    + "Make it shorter, and leave rows out with where.");
        }
        if (size.amount() / slide.amount() > MOST_OVERLAP) {
            throw JobException.invalid("a row would be in more than 100,000 windows\nMake the slide longer.");
        }
        if (sessions && size.unit() != Span.Unit.MICROS) {
            throw JobException.invalid("the gap of a session is a time, such as 30m");
        }
        if (size.amount()
                > (size.unit() == Span.Unit.MONTHS ? 12_000 : Span.of(LONGEST).amount())) {
            throw JobException.invalid("a window may be 1,000 years long at most");
        }
        for (Duration wait : List.of(lateness, ahead, idle)) {
            if (wait.isNegative() || wait.compareTo(LONGEST) > 0) {
                throw JobException.invalid("lateness, ahead and idle must be from zero to 1,000 years");
            }
        }
    }

    /** Whether it counts the values of each key, and so needs no time. */
    public boolean counts() {
        return size.unit() == Span.Unit.ROWS;
    }

    /** Whether all keys have the same windows. Only then can {@code top} or a later stage work window by window. */
    public boolean isShared() {
        return !sessions && !counts();
    }
}
