package dev.stormfold.topologies;

import org.jspecify.annotations.Nullable;

/** A way to turn the values of one key into a result: one of {@link Reducers}, or a {@link Reducer} of your own. */
public sealed interface Reduction<V extends @Nullable Object, R extends @Nullable Object> permits Reducer, BuiltIn {}
