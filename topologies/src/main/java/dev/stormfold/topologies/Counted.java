package dev.stormfold.topologies;

import org.jspecify.annotations.Nullable;

/** A key, and the window of its values from number {@code start} up to but not including {@code end}. The first is 0. */
public record Counted<K extends @Nullable Object>(long start, long end, K key) {}
