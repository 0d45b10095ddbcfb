package dev.stormfold.topologies.function;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A function of one value. A row may be replayed, so it must give the same result for the same value. */
@FunctionalInterface
public interface Mapper<T extends @Nullable Object, R extends @Nullable Object> extends Serializable {
    R apply(T value) throws Exception;
}
