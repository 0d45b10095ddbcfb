package dev.stormfold.core.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.Hints;
import dev.stormfold.core.column.ColumnNames;
import dev.stormfold.core.column.NumberText;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.ZoneClock;
import java.util.regex.Pattern;

/** What to do about text that does not convert, going by what it looks like. */
final class Advice {
    private static final Pattern WITH_COMMA = Pattern.compile("[-+]?\\d[\\d.]*,[\\d,.]*\\d");
    private static final Pattern WITH_SIGN = Pattern.compile("[-+]?\\p{Sc} ?[-+]?[\\d,.]+|[-+]?[\\d,.]+ ?[\\p{Sc}%]");
    private static final Pattern HUGE_EXPONENT = Pattern.compile("[-+]?[\\d.]+[eE][-+]?\\d{4,}");
    private static final Pattern YEAR_LAST = Pattern.compile("\\d{1,2}[-/.]\\d{1,2}[-/.]\\d{2,4}\\b.*");
    private static final Pattern EPOCH = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\pL_][\\pL\\pM\\pN_.]*");
    private static final Pattern NUMBER_PART = Pattern.compile("[-+\\d,. ]");

    private Advice() {}

    static String on(String value, Expression from, Type type) {
        String x = from instanceof Field field ? asWritten(field.name()) : "x";
        if (from instanceof Field field && ColumnNames.match(field.name(), value)) {
            return "that is the column's name, so the row may be a header. If files were joined, give each as an input";
        }
        if (type.kind() == Type.Kind.BOOLEAN) {
            return "write true or false, yes or no, 1 or 0";
        }
        if (value.length() > NumberText.LIMIT) {
            return "it is longer than " + NumberText.LIMIT + " characters";
        }
        String otherwise = "correct it, or read such values as null with try_cast(" + x + " as " + type + ")";
        return type.kind() == Type.Kind.NUMBER
                ? onNumber(value, from, x, otherwise)
                : onTime(value, from, x, otherwise);
    }

    private static String onNumber(String value, Expression from, String x, String otherwise) {
        byte[] bytes = value.getBytes(UTF_8);
        if (TimeText.parse(bytes, 0, bytes.length, ZoneClock.UTC) != TimeText.INVALID) {
            return "to use it as a time, declare its type under columns: or write cast(" + x + " as timestamp)";
        }
        if (WITH_COMMA.matcher(value).matches()) {
            return "if the comma groups digits use replace(" + x + ", ',', ''), and if it is the decimal mark, replace("
                    + x + ", ',', '.')";
        }
        if (WITH_SIGN.matcher(value).matches()) {
            String sign = NUMBER_PART.matcher(value).replaceAll("");
            return "remove the sign with replace(" + x + ", '" + sign + "', '')";
        }
        if (HUGE_EXPONENT.matcher(value).matches()) {
            return "its exponent is beyond " + NumberText.LIMIT;
        }
        return from instanceof Literal
                ? "write digits, as in 3.25"
                : otherwise + ", or if it is meant as text, declare that under columns:";
    }

    private static String onTime(String value, Expression from, String x, String otherwise) {
        if (YEAR_LAST.matcher(value).matches()) {
            String mark =
                    value.substring(Character.isDigit(value.charAt(1)) ? 2 : 1).substring(0, 1);
            return "say which comes first, the day or the month, as in strptime(" + x + ", '%d" + mark + "%m" + mark
                    + "%Y')";
        }
        if (EPOCH.matcher(value).matches()) {
            String digits =
                    value.length() == "20240131".length() ? "; for 20240131, strptime(" + x + ", '%Y%m%d')" : "";
            return "for seconds since 1970 use to_timestamp(" + x + "), and for milliseconds, epoch_ms(" + x + ")"
                    + digits;
        }
        String form = "a time looks like 2024-01-31 or 2024-01-31T09:30:00Z, and strptime() reads other forms";
        return from instanceof Literal ? form : form + "; " + otherwise;
    }

    private static String asWritten(String name) {
        return PLAIN_NAME.matcher(name).matches() ? name : Hints.quote(name);
    }
}
