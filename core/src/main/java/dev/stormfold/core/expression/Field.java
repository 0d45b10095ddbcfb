package dev.stormfold.core.expression;

import dev.stormfold.core.Place;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Type;

/** A column that the engine supplies: one of the input, an element under {@code each}, a key or an aggregate. */
public final class Field implements Expression {
    private final String name;
    private final Type type;
    private final Place place;

    /** The place is where the job first names the column. */
    public Field(String name, Type type, Place place) {
        this.name = name;
        this.type = type;
        this.place = place;
    }

    public String name() {
        return name;
    }

    @Override
    public Type type() {
        return type;
    }

    @Override
    public String origin() {
        return name;
    }

    public Place place() {
        return place;
    }

    @Override
    public Column compute(Batch batch) {
        throw new IllegalStateException("no column was supplied for " + name);
    }
}
