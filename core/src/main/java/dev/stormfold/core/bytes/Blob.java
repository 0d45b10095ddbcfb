package dev.stormfold.core.bytes;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Bytes as the key of a map. They sort unsigned, and nothing may change them. */
public record Blob(byte[] bytes) implements Comparable<Blob> {
    public static Blob copyOf(byte[] bytes, int from, int to) {
        return new Blob(Arrays.copyOfRange(bytes, from, to));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Blob blob && Arrays.equals(bytes, blob.bytes);
    }

    @Override
    public int hashCode() {
        // The usual factor of 31 makes keys that are digits collide by the dozen.
        int hash = 0;
        for (byte next : bytes) {
            hash = (hash + next) * 0x01000193;
        }
        return hash;
    }

    @Override
    public int compareTo(Blob other) {
        return Arrays.compareUnsigned(bytes, other.bytes);
    }
}
