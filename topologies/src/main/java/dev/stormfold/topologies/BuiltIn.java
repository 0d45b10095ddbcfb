package dev.stormfold.topologies;

import dev.stormfold.topologies.binding.Term;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One of {@link Reducers}: how to add it to a stage, which gives its result. */
record BuiltIn<V extends @Nullable Object, R extends @Nullable Object>(Function<Folding, Term> result)
        implements Reduction<V, R> {}
