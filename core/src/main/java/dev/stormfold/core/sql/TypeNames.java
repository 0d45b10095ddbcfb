package dev.stormfold.core.sql;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Casts;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Literal;
import dev.stormfold.core.expression.function.Functions;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types that {@code cast} knows. Numbers are exact whatever they are called, and no type limits a value's size. */
final class TypeNames {
    private static final List<String> MAIN =
            List.of("number", "integer", "decimal", "text", "boolean", "date", "timestamp");

    private TypeNames() {}

    static boolean isKnown(String name) {
        return find(name) != null;
    }

    /** The type is its name and then any sizes, such as {@code decimal 10 2}. */
    static Expression cast(Expression from, String type, boolean lenient, ZoneId zone, Place place) {
        List<String> parts = List.of(type.split(" ", -1));
        String name = parts.get(0);
        Type target = find(name);
        if (target == null) {
            throw JobException.invalid(
                    place, "no type " + Hints.quote(name) + "\n" + Hints.choices(name, "types", MAIN));
        }
        Expression value = Casts.cast(target.in(zone), from, lenient, place);
        boolean decimal = name.equals("decimal") || name.equals("numeric") || name.equals("number");
        int mostSizes = decimal ? 2 : target.isText() ? 1 : 0;
        if (parts.size() - 1 > mostSizes) {
            throw JobException.invalid(place, "too many sizes for the type " + name);
        }
        if (isWhole(name) || (decimal && parts.size() > 1)) {
            Expression places = Literal.of(Type.UNTYPED, parts.size() > 2 ? parts.get(2) : "0");
            return Functions.call("round", List.of(value, places), zone, place);
        }
        return value;
    }

    private static @Nullable Type find(String name) {
        return switch (name) {
            case "number", "decimal", "numeric", "double", "float", "real" -> Type.NUMBER;
            case "text", "varchar", "string", "char", "character" -> Type.TEXT;
            case "boolean", "bool" -> Type.BOOLEAN;
            case "date" -> Type.DATE;
            case "timestamp", "timestamptz", "datetime" -> Type.TIMESTAMP;
            default -> isWhole(name) ? Type.NUMBER : null;
        };
    }

    private static boolean isWhole(String name) {
        return switch (name) {
            case "integer", "int", "bigint", "smallint", "tinyint", "hugeint", "long" -> true;
            default -> false;
        };
    }
}
