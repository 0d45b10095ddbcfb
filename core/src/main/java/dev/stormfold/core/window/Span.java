package dev.stormfold.core.window;

import java.io.Serializable;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A length of time, of the calendar or of rows. */
public record Span(long amount, Unit unit) implements Serializable {
    /** Months differ in length, so they are a unit of their own. */
    public enum Unit {
        MICROS,
        MONTHS,
        ROWS
    }

    public static Span of(Duration time) {
        return new Span(TimeUnit.MICROSECONDS.convert(time), Unit.MICROS);
    }

    public static Span months(long months) {
        return new Span(months, Unit.MONTHS);
    }

    public static Span rows(long rows) {
        return new Span(rows, Unit.ROWS);
    }
}
