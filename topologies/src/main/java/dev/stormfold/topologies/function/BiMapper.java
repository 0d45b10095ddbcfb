package dev.stormfold.topologies.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A {@link Mapper} of two values. */
@FunctionalInterface
public interface BiMapper<A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object>
        extends Serializable {
    R apply(A first, B second) throws Exception;
}
