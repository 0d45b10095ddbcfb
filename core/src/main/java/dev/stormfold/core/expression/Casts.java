package dev.stormfold.core.expression;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Type;
import java.math.BigDecimal;
import java.util.List;

/** Gives an expression the type that its use needs. A value that does not convert rejects its row. */
public final class Casts {
    private Casts() {}

    /** Converts by use. An expression that has the kind already comes back as it is. */
    public static Expression to(Type type, Expression from, Place place) {
        if (!type.isText() && from instanceof Relabelled && from.type().kind() == Type.Kind.TEXT) {
            String what = from.origin().isEmpty() ? "this" : Hints.quote(from.origin());
            throw JobException.invalid(
                    place,
                    what + " is declared as text, but a " + type + " is needed here\n"
                            + "Change its type, or convert it with cast(... as " + type + ").");
        }
        if (type.kind() == Type.Kind.BOOLEAN && from.type().kind() == Type.Kind.NUMBER) {
            throw JobException.invalid(
                    place, "a condition is needed here, but this is a number\nCompare it, as in x > 0.");
        }
        return cast(type, from, false, place);
    }

    /** Converts on request, as {@code cast} does. A lenient cast gives null for a value that does not convert. */
    public static Expression cast(Type type, Expression from, boolean lenient, Place place) {
        if (from.type().kind() == type.kind()) {
            return from;
        }
        if (from instanceof Literal constant && constant.value() == null) {
            return Literal.of(type, null);
        }
        return Literal.fold(convert(type, from, lenient, place), place);
    }

    /** A list as it is, or the elements of the JSON array that untyped text holds. */
    public static Expression asList(Expression from, Place place) {
        return to(Type.listOf(Type.UNTYPED), from, place);
    }

    /** A field of the JSON object that text holds, or null where there is no such field. */
    public static Expression member(Expression from, List<String> path, Place place) {
        if (path.isEmpty()) {
            return from;
        }
        if (!from.type().isText()) {
            throw JobException.invalid(
                    place,
                    "a " + from.type() + " has no field " + Hints.quote(path.get(0)) + "; only a JSON object has");
        }
        return new Json.Member(from, path);
    }

    /** What to take the least or the greatest of: untyped text is ordered as a number. */
    public static Expression ordered(Expression from, Place place) {
        return from.type().kind() == Type.Kind.UNTYPED ? to(Type.NUMBER, from, place) : from;
    }

    private static Expression convert(Type type, Expression from, boolean lenient, Place place) {
        Type source = from.type();
        if (source.isText() && type.isText()) {
            return new Relabelled(type, from);
        }
        if (source.kind() == Type.Kind.BOOLEAN && type.kind() == Type.Kind.NUMBER) {
            return new Relabelled(type, from);
        }
        if (source.kind() == Type.Kind.NUMBER && type.kind() == Type.Kind.BOOLEAN) {
            return Comparison.of("<>", from, Literal.of(Type.NUMBER, BigDecimal.ZERO), place);
        }
        if (source.isText() && type.kind() == Type.Kind.LIST) {
            return new Json.Elements(from);
        }
        boolean javaObject = source.kind() == Type.Kind.OBJECT || type.kind() == Type.Kind.OBJECT;
        if (!javaObject && (source.isText() || type.isText() || (Types.isTime(source) && Types.isTime(type)))) {
            return new Conversion(type, from, lenient);
        }
        String needed = type.kind() == Type.Kind.LIST ? "list" : type.toString();
        throw JobException.invalid(
                place, "a " + needed + " is needed here, but this is a " + source + advice(source, type));
    }

    private static String advice(Type source, Type type) {
        if (source.kind() == Type.Kind.LIST) {
            return "\nMake a row of each element with each:, or pick one, as in x[1].";
        }
        if (source.kind() == Type.Kind.NUMBER && Types.isTime(type)) {
            return "\nFor seconds since 1970 use to_timestamp(x), and for milliseconds, epoch_ms(x). Write a date in quotes, as in '2024-01-31'.";
        }
        if (Types.isTime(source) && type.kind() == Type.Kind.NUMBER) {
            return "\nUse year(x), epoch(x) or date_diff('day', x, y).";
        }
        return "";
    }

    /** The same column, under another type. */
    private static final class Relabelled extends Operation {
        Relabelled(Type type, Expression from) {
            super(type, from);
        }

        @Override
        public Column compute(Batch batch) {
            return batch.get(operands[0]);
        }
    }
}
