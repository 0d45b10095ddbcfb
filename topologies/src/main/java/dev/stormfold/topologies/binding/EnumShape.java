package dev.stormfold.topologies.binding;

import dev.stormfold.core.Hints;
import dev.stormfold.core.expression.BadValue;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.topologies.function.Mapper;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An enum is written by name, and sorts in the order of its constants, as in Java. */
@SuppressWarnings("NullAway") // It does not read the nullness of type arguments.
record EnumShape(Class<?> type) implements Shape {
    @Override
    public void split(Expression objects, String name, Site site, List<Part> parts) {
        parts.add(Part.hidden(Scalar.INT.column(new Call(new Ordinal(), objects, site), site)));
        Scalar.STRING.split(new Call(new Name(), objects, site), name, site, parts);
    }

    @Override
    public Expression join(Iterator<Expression> columns, Site site) {
        columns.next();
        return new Call(byName(), Scalar.STRING.join(columns, site), site);
    }

    @Override
    public Expression read(Cell cell, Site site) {
        return new Call(byName(), List.of(Scalar.STRING.read(cell, site)), cell.name(), site);
    }

    private ByName byName() {
        Map<String, Object> constants = new LinkedHashMap<>();
        for (Object constant : type.getEnumConstants()) {
            constants.put(((Enum<?>) constant).name(), constant);
        }
        return new ByName(type.getSimpleName(), constants);
    }

    @SuppressWarnings("EnumOrdinal") // Only its order is used.
    private record Ordinal() implements Mapper<@Nullable Enum<?>, @Nullable Integer> {
        @Override
        public @Nullable Integer apply(@Nullable Enum<?> constant) {
            return constant == null ? null : constant.ordinal();
        }
    }

    private record Name() implements Mapper<@Nullable Enum<?>, @Nullable String> {
        @Override
        public @Nullable String apply(@Nullable Enum<?> constant) {
            return constant == null ? null : constant.name();
        }
    }

    /** Files seldom shout as constants do, so case counts only between constants that differ by nothing else. */
    private record ByName(String type, Map<String, Object> constants)
            implements Mapper<@Nullable String, @Nullable Object> {
        @Override
        public @Nullable Object apply(@Nullable String name) {
            if (name == null || constants.containsKey(name)) {
                return constants.get(name);
            }
            for (Map.Entry<String, Object> constant : constants.entrySet()) {
                if (constant.getKey().equalsIgnoreCase(name)) {
                    return constant.getValue();
                }
            }
            throw new BadValue(Hints.quote(name) + " is not a constant of " + type + ". "
                    + Hints.choices(name, "constants", constants.keySet()));
        }
    }
}
