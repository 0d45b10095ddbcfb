package dev.stormfold.core.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Pattern;
import dev.stormfold.core.Hints;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.column.NumberText;
import dev.stormfold.core.column.Printer;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.column.Type;

/** Reads text as a number, a boolean or a time; prints a value as text; or turns a date into a timestamp and back. */
final class Conversion extends Operation {
    private static final String[] TRUE = {"true", "1", "yes", "t", "y", "on"};
    private static final String[] FALSE = {"false", "0", "no", "f", "n", "off"};

    private final boolean lenient;

    Conversion(Type type, Expression from, boolean lenient) {
        super(type, from);
        this.lenient = lenient;
    }

    @SuppressWarnings("ReferenceEquality") // Batches know expressions by identity.
    boolean isLike(Conversion other) {
        return operands[0] == other.operands[0] && type().kind() == other.type().kind() && lenient == other.lenient;
    }

    @Override
    public Column compute(Batch batch) {
        Column from = batch.get(operands[0]);
        if (type().isText()) {
            return print(from);
        }
        if (from instanceof TextColumn text) {
            return type().kind() == Type.Kind.NUMBER ? readNumbers(text, batch) : readOthers(text, batch);
        }
        NumberColumn times = (NumberColumn) from;
        NumberColumn result = new NumberColumn(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            if (!times.isNull(row)) {
                long time = times.digits(row);
                result.set(row, isDate() ? Math.floorDiv(time, TimeText.DAY) : time * TimeText.DAY, 0);
            }
        }
        return result;
    }

    private boolean isDate() {
        return type().kind() == Type.Kind.DATE;
    }

    private Column print(Column from) {
        TextColumn.Builder texts = new TextColumn.Builder(from.size());
        for (int row = 0; row < from.size(); row++) {
            if (from.isNull(row)) {
                texts.addNull();
            } else {
                Printer.print(operands[0].type(), from, row, texts.text());
                texts.endValue();
            }
        }
        return texts.build();
    }

    private Column readNumbers(TextColumn text, Batch batch) {
        int size = batch.size();
        byte[] bytes = text.bytes();
        NumberColumn numbers = new NumberColumn(size);
        for (int row = 0; row < size; row++) {
            int start = text.start(row);
            int end = text.end(row);
            if (start != end && !NumberText.parse(bytes, start, end, numbers, row)) {
                refuse(text, batch, row);
            }
        }
        return numbers;
    }

    private Column readOthers(TextColumn text, Batch batch) {
        NumberColumn values = new NumberColumn(batch.size());
        boolean isBoolean = type().kind() == Type.Kind.BOOLEAN;
        for (int row = 0; row < batch.size(); row++) {
            if (text.start(row) != text.end(row)
                    && !(isBoolean ? readBoolean(text, row, values) : readTime(text, row, values))) {
                refuse(text, batch, row);
            }
        }
        return values;
    }

    private boolean readTime(TextColumn text, int row, NumberColumn into) {
        long micros = TimeText.parse(text.bytes(), text.start(row), text.end(row));
        if (micros == TimeText.INVALID) {
            return false;
        }
        into.set(row, isDate() ? Math.floorDiv(micros, TimeText.DAY) : micros, 0);
        return true;
    }

    private static boolean readBoolean(TextColumn text, int row, NumberColumn into) {
        String word = text.string(row).strip();
        for (int i = 0; i < TRUE.length; i++) {
            boolean truth = word.equalsIgnoreCase(TRUE[i]);
            if (truth || word.equalsIgnoreCase(FALSE[i])) {
                into.set(row, truth);
                return true;
            }
        }
        return false;
    }

    private void refuse(TextColumn text, Batch batch, int row) {
        if (lenient) {
            return;
        }
        String value = text.string(row);
        if (!value.isBlank()) {
            reject(batch, row, Hints.quote(value) + " is not a " + type() + "; " + advice(value.strip()));
        }
    }

    private String advice(String value) {
        String x = operands[0] instanceof Field field ? asWritten(field.name()) : "x";
        if (type().kind() == Type.Kind.BOOLEAN) {
            return "write true or false, yes or no, 1 or 0";
        }
        if (value.length() > NumberText.LIMIT) {
            return "it is longer than " + NumberText.LIMIT + " characters";
        }
        String otherwise = "correct it, or read such values as null with try_cast(" + x + " as " + type() + ")";
        return type().kind() == Type.Kind.NUMBER ? numberAdvice(value, x, otherwise) : timeAdvice(value, x, otherwise);
    }

    private String numberAdvice(String value, String x, String otherwise) {
        byte[] bytes = value.getBytes(UTF_8);
        if (TimeText.parse(bytes, 0, bytes.length) != TimeText.INVALID) {
            return "to use it as a time, declare its type under columns: or write cast(" + x + " as timestamp)";
        }
        if (Pattern.matches("[-+]?\\d[\\d.]*,[\\d,.]*\\d", value)) {
            return "if the comma groups digits use replace(" + x + ", ',', ''), and if it is the decimal mark, replace("
                    + x + ", ',', '.')";
        }
        if (Pattern.matches("[-+]?\\p{Sc} ?[-+]?[\\d,.]+|[-+]?[\\d,.]+ ?[\\p{Sc}%]", value)) {
            String sign = Pattern.compile("[-+\\d,. ]").matcher(value).replaceAll("");
            return "remove the sign with replace(" + x + ", '" + sign + "', '')";
        }
        if (Pattern.matches("[-+]?[\\d.]+[eE][-+]?\\d{4,}", value)) {
            return "its exponent is beyond " + NumberText.LIMIT;
        }
        return operands[0] instanceof Literal
                ? "write digits, as in 3.25"
                : otherwise + ", or if it is meant as text, declare that under columns:";
    }

    private String timeAdvice(String value, String x, String otherwise) {
        if (Pattern.matches("\\d{1,2}[-/.]\\d{1,2}[-/.]\\d{2,4}\\b.*", value)) {
            String mark =
                    value.substring(Character.isDigit(value.charAt(1)) ? 2 : 1).substring(0, 1);
            return "say which comes first, the day or the month, as in strptime(" + x + ", '%d" + mark + "%m" + mark
                    + "%Y')";
        }
        if (Pattern.matches("\\d{9,}(\\.\\d+)?", value)) {
            return "for seconds since 1970 use to_timestamp(" + x + "), and for milliseconds, epoch_ms(" + x + ")";
        }
        String form = "a time looks like 2024-01-31 or 2024-01-31T09:30:00Z, and strptime() reads other forms";
        return operands[0] instanceof Literal ? form : form + "; " + otherwise;
    }

    private static String asWritten(String name) {
        return Pattern.matches("[\\pL_][\\pL\\pM\\pN_.]*", name) ? name : Hints.quote(name);
    }
}
