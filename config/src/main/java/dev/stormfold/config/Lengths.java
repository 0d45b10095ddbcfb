package dev.stormfold.config;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.window.Span;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads lengths of time, such as {@code 100ms}, {@code 1h30m}, {@code 1.5 days} and {@code 3 months}. */
final class Lengths {
    private static final Pattern PART = Pattern.compile("\\G\\s*(\\d{1,15}(?:\\.\\d{1,9})?)\\s*([A-Za-z]+)\\s*");
    private static final long YEARS_AT_MOST = 1000;
    private static final Duration LONGEST = Duration.ofDays(YEARS_AT_MOST * 36_525 / 100);
    private static final String[] NAMES = {"d", "h", "m", "s", "ms"};

    private Lengths() {}

    /** A fixed time, or some months. The key is what the job wrote it under. */
    static Span span(String key, Node node, Parameters parameters) {
        String expected = "a length of time";
        String text = parameters.expand(node.scalar(expected, key + ": 5m")).strip();
        BigDecimal total = BigDecimal.ZERO;
        Span.Unit kind = null;
        int done = text.equals("0") ? 1 : 0;
        for (Matcher part = PART.matcher(text); part.find(); done = part.end()) {
            Span unit = unit(part.group(2));
            if (unit == null || (kind != null && kind != unit.unit())) {
                break;
            }
            kind = unit.unit();
            total = total.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit.amount())));
        }
        if (done == 0 || done < text.length() || total.stripTrailingZeros().scale() > 0) {
            throw JobException.invalid(
                    node.place(),
                    "expected " + expected + ", but found " + Hints.quote(text)
                            + "\nWrite a number and a unit, as in " + key
                            + ": 5m. The units are ms, s, m, h, d and w, or else whole months and years.");
        }
        long most =
                kind == Span.Unit.MONTHS ? 12 * YEARS_AT_MOST : Span.of(LONGEST).amount();
        if (total.compareTo(BigDecimal.valueOf(most)) > 0) {
            throw JobException.invalid(node.place(), key + " may be 1,000 years at most\nCheck its unit.");
        }
        return new Span(total.longValueExact(), kind == null ? Span.Unit.MICROS : kind);
    }

    /** A fixed time. */
    static Duration duration(String key, Node node, Parameters parameters) {
        Span span = span(key, node, parameters);
        if (span.unit() == Span.Unit.MONTHS) {
            throw JobException.invalid(
                    node.place(),
                    key + " needs a fixed length, which months do not have\nWrite it in days, as in 30d.");
        }
        return Duration.of(span.amount(), ChronoUnit.MICROS);
    }

    /** The same text for the same length. */
    static String text(Span span) {
        if (span.unit() != Span.Unit.MICROS) {
            return span.amount() + (span.unit() == Span.Unit.MONTHS ? " months" : " rows");
        }
        for (String name : NAMES) {
            Span unit = unit(name);
            if (unit != null && span.amount() % unit.amount() == 0) {
                return span.amount() / unit.amount() + name;
            }
        }
        return BigDecimal.valueOf(span.amount(), 3) + "ms";
    }

    /** In any case, except M, which is a month to some and a minute to others, and MS, which pandas takes for months. */
    private static @Nullable Span unit(String name) {
        return switch (name.equals("M") || name.equals("MS") ? name : name.toLowerCase(Locale.ROOT)) {
            case "ms", "millisecond", "milliseconds" -> Span.of(Duration.ofMillis(1));
            case "s", "sec", "secs", "second", "seconds" -> Span.of(Duration.ofSeconds(1));
            case "m", "min", "mins", "minute", "minutes" -> Span.of(Duration.ofMinutes(1));
            case "h", "hr", "hrs", "hour", "hours" -> Span.of(Duration.ofHours(1));
            case "d", "day", "days" -> Span.of(Duration.ofDays(1));
            case "w", "week", "weeks" -> Span.of(Duration.ofDays(7));
            case "mo", "month", "months" -> Span.months(1);
            case "y", "year", "years" -> Span.months(12);
            default -> null;
        };
    }
}
