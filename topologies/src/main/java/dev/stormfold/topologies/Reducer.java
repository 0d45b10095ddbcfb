package dev.stormfold.topologies;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Folds the values of one key into a result. Workers fold their shares separately and merge them, so neither order nor
 * grouping may change the result.
 *
 * <p>An accumulator travels between workers by its declared type, {@code A}. That may be a number, a string, a boolean,
 * an enum, a date or a time; an array, a list, a set, a map or a queue of those; or a record or a class whose fields
 * are. Any other type is refused when the job is planned.
 */
public non-sealed interface Reducer<V extends @Nullable Object, A extends @Nullable Object, R extends @Nullable Object>
        extends Reduction<V, R>, Serializable {
    /** Returns a new, empty accumulator, never a shared one. */
    A start();

    /** May change and return {@code accumulator}. */
    A add(A accumulator, V value);

    /** May change and return {@code into}; must neither change nor keep {@code from}. */
    A merge(A into, A from);

    /** Must leave the accumulator usable. */
    R finish(A accumulator);
}
