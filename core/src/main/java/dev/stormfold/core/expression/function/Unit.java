package dev.stormfold.core.expression.function;

import dev.stormfold.core.Hints;
import dev.stormfold.core.expression.TimeText;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A length of time, by the name that SQL has for it. */
public enum Unit {
    MICROSECOND(1, 0),
    MILLISECOND(1_000, 0),
    SECOND(1_000_000, 0),
    MINUTE(60_000_000, 0),
    HOUR(TimeText.DAY / 24, 0),
    DAY(TimeText.DAY, 0),
    WEEK(7 * TimeText.DAY, 0),
    MONTH(0, 1),
    QUARTER(0, 3),
    YEAR(0, 12),
    DECADE(0, 120);

    /** One of these is the length, and the other is 0. */
    final long micros;

    final int months;

    Unit(long micros, int months) {
        this.micros = micros;
        this.months = months;
    }

    /** Takes the singular or the plural, in any case. */
    public static @Nullable Unit find(String name) {
        for (Unit unit : values()) {
            if (name.equalsIgnoreCase(unit.name()) || name.equalsIgnoreCase(unit.name() + "S")) {
                return unit;
            }
        }
        return null;
    }

    /** A hint for a name that is not a unit. */
    public static String choices(String given) {
        List<String> names = new ArrayList<>();
        for (Unit unit : values()) {
            names.add(unit.name().toLowerCase(Locale.ROOT));
        }
        return Hints.choices(given, "units", names);
    }

    /** Numbers the periods of this length, and gives the one that a time is in. Weeks start on Monday. */
    long period(long time) {
        if (months == 0) {
            return Math.floorDiv(time + shift(), micros);
        }
        LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(time, TimeText.DAY));
        return Math.floorDiv(12L * date.getYear() + date.getMonthValue() - 1, months);
    }

    /** The time at which a period starts. */
    long start(long period) {
        if (months == 0) {
            return period * micros - shift();
        }
        long month = period * months;
        return LocalDate.of((int) Math.floorDiv(month, 12), Math.floorMod(month, 12) + 1, 1)
                        .toEpochDay()
                * TimeText.DAY;
    }

    /** 1970 began on a Thursday. */
    private long shift() {
        return this == WEEK ? 3 * TimeText.DAY : 0;
    }

    boolean isWholeDays() {
        return micros % TimeText.DAY == 0;
    }
}
