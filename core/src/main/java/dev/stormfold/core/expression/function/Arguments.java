package dev.stormfold.core.expression.function;

import dev.stormfold.core.Hints;
import dev.stormfold.core.expression.BadValue;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The values that a function is given for one row. */
final class Arguments {
    private static final BigDecimal FARTHEST = BigDecimal.valueOf(Integer.MAX_VALUE);

    private final String function;
    private final Object[] values;
    private final ZoneId zone;

    Arguments(String function, Object[] values, ZoneId zone) {
        this.zone = zone;
        this.function = function;
        this.values = values;
    }

    static boolean isWhole(BigDecimal value) {
        return value.scale() <= 0 || value.compareTo(value.setScale(0, RoundingMode.DOWN)) == 0;
    }

    /** A count or a position. Past the range of an int all act alike, as too large. */
    static int toCount(BigDecimal value) {
        if (!isWhole(value)) {
            throw new BadValue(value.toPlainString() + " is not a whole number; use round(), floor() or //");
        }
        return value.min(FARTHEST).max(FARTHEST.negate()).intValue();
    }

    boolean has(int index) {
        return index < values.length;
    }

    String text(int index) {
        return (String) values[index];
    }

    BigDecimal number(int index) {
        return (BigDecimal) values[index];
    }

    int count(int index) {
        return toCount(number(index));
    }

    /** That of the function's time, or else of the job. */
    ZoneId zone() {
        return zone;
    }

    Instant instant(int index) {
        return (Instant) values[index];
    }

    /** What the clocks of the zone show. */
    LocalDateTime time(int index) {
        return LocalDateTime.ofInstant(instant(index), zone);
    }

    BadValue noAnswer(String reason) {
        List<String> shown = new ArrayList<>();
        for (Object value : values) {
            String quoted = Hints.quote(value instanceof BigDecimal number ? number.toPlainString() : value.toString());
            shown.add(value instanceof String ? quoted : quoted.substring(1, quoted.length() - 1));
        }
        return new BadValue(function.toLowerCase(Locale.ROOT) + "(" + String.join(", ", shown) + ") has no answer: "
                + reason + "; leave such rows out with where or case");
    }
}
