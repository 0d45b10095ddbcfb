package dev.stormfold.topologies;

import org.jspecify.annotations.Nullable;

/**
 * What became of one key's result.
 *
 * @param value null if it was deleted
 * @param deleted whether its group emptied, failed {@code having} or left {@code top}
 * @param closed whether it is final, since its window closed or the job is bounded. It may be the same as last time
 */
public record Update<K extends @Nullable Object, R extends @Nullable Object>(
        K key, @Nullable R value, boolean deleted, boolean closed) {}
