package dev.stormfold.topologies;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A key in the window {@code [start, end)}. Its columns are {@code window_start}, {@code window_end} and the key's. */
public record Windowed<K extends @Nullable Object>(Instant start, Instant end, K key) {}
