package dev.stormfold.core.expression.function;

import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.BadValue;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function on Java objects that gives null for any null argument. Each family of them is an enum. */
interface Scalar extends Serializable {
    String name();

    /** As {@link Call#expect} takes them. A parameter's name tells its type: see {@link ScalarCall}. */
    String parameters();

    Type type();

    /** Throws a {@link BadValue} when there is no answer. */
    @Nullable
    Object apply(Arguments arguments);
}
