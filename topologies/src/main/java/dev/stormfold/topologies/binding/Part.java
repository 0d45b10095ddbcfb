package dev.stormfold.topologies.binding;

import dev.stormfold.core.Hints;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;

/** One column of a Java value. A column that only keeps order or tells null apart has no name, and files leave it out. */
public record Part(String name, Expression value) {
    public boolean shown() {
        return !name.isEmpty();
    }

    /** This column of numbers, printed with at least so many decimal places. */
    public Part withPlaces(int places, Site site) {
        if (value.type().kind() != Type.Kind.NUMBER) {
            throw site.invalid(Hints.quote(name) + " holds " + value.type() + ", and only numbers have places");
        }
        return new Part(name, new Retyped(value, Type.number(places)));
    }

    private record Retyped(Expression value, Type type) implements Expression {
        @Override
        public Column compute(Batch batch) {
            return batch.get(value);
        }
    }
}
