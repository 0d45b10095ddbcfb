package dev.stormfold.core.key;

/** The keys of a batch, as ranges of an array that belongs to someone else. */
public record Slices(byte[] bytes, int[] starts, int[] ends, int size) {}
