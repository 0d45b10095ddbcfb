package dev.stormfold.topologies.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A {@link Mapper} of three values. */
@FunctionalInterface
public interface TriMapper<
                A extends @Nullable Object,
                B extends @Nullable Object,
                C extends @Nullable Object,
                R extends @Nullable Object>
        extends Serializable {
    R apply(A first, B second, C third) throws Exception;
}
