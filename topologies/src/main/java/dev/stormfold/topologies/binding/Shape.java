package dev.stormfold.topologies.binding;

import com.fasterxml.jackson.databind.JavaType;
import dev.stormfold.core.expression.Expression;
import java.util.Iterator;
import java.util.List;

/** How the objects of one Java type are taken apart into typed columns, and put together again. */
interface Shape {
    /** Deeper than any sensible schema, so only a record that holds itself gets there. */
    int MAX_DEPTH = 32;

    /** Adds the columns of these objects. Together they sort as the objects do, and the first is null only for null. */
    void split(Expression objects, String name, Site site, List<Part> parts);

    /** The objects that {@link #split} took apart. */
    Expression join(Iterator<Expression> columns, Site site);

    /** Objects made from the untyped text of an input. */
    Expression read(Cell cell, Site site);

    /** Refuses a type that columns cannot hold. The path names the value in that message. */
    static Shape of(JavaType type, String path, int depth, Site site) {
        Class<?> raw = JavaTypes.boxed(type.getRawClass());
        Scalar scalar = Scalar.of(raw);
        if (scalar != null) {
            return scalar;
        }
        if (raw.isEnum()) {
            return new EnumShape(raw);
        }
        if (depth > MAX_DEPTH) {
            throw site.invalid(raw.getSimpleName() + " holds itself, so it has no end of columns\n"
                    + "Use a record that does not.");
        }
        if (raw == List.class) {
            return new ListShape(of(type.getContentType(), "an element of " + path, depth + 1, site));
        }
        if (raw.isRecord()) {
            return new RecordShape(type, depth, site);
        }
        if (raw == Object.class) {
            throw site.invalid("cannot tell the type of " + path + "\nJava erases the parameters of a lambda's types."
                    + " Return a record that declares them, or use a method reference.");
        }
        throw site.invalid(path + " is a " + raw.getTypeName() + ", which columns cannot hold\n"
                + "Use a String, a number, a Boolean, an enum, a LocalDate, a LocalDateTime, an Instant,"
                + " or a List or a record of those.");
    }
}
