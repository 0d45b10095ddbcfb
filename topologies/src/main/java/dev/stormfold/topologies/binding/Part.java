package dev.stormfold.topologies.binding;

import dev.stormfold.core.Hints;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;

/**
 * One column of a Java value. A column that only keeps order or tells null apart has no name, and files leave it out.
 *
 * @param javaClass that of the column's values in the user's program
 */
public record Part(String name, Expression value, Class<?> javaClass) {
    public static Part hidden(Expression value) {
        return new Part("", value, Object.class);
    }

    public boolean shown() {
        return !name.isEmpty();
    }

    public Part named(String other) {
        return new Part(other, value, javaClass);
    }

    /** The same column somewhere else. */
    Part heldBy(Expression other) {
        return new Part(name, other, javaClass);
    }

    /** This column of numbers, printed with at least so many decimal places. */
    public Part withPlaces(int places, Site site) {
        if (value.type().kind() != Type.Kind.NUMBER) {
            throw site.invalid(Hints.quote(name) + " holds " + value.type() + ", and only numbers have places");
        }
        Expression plain = withoutPlaces();
        return heldBy(plain.type().places() == places ? plain : new Retyped(plain, Type.number(places)));
    }

    public Expression withoutPlaces() {
        return value instanceof Retyped retyped ? retyped.value() : value;
    }

    public String describe() {
        return value.type().places() == 0 ? name : name + " to " + value.type().places() + " places";
    }

    private record Retyped(Expression value, Type type) implements Expression {
        @Override
        public Column compute(Batch batch) {
            return batch.get(value);
        }
    }
}
