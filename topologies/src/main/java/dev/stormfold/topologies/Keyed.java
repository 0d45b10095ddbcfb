package dev.stormfold.topologies;

import org.jspecify.annotations.Nullable;

/** A key and its result. */
public record Keyed<K extends @Nullable Object, V extends @Nullable Object>(K key, V value) {}
