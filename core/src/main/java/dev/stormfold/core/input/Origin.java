package dev.stormfold.core.input;

import dev.stormfold.core.Hints;

/**
 * Where a row came from.
 *
 * @param line the first line of its record, or its offset, or {@link #NO_LINE}
 * @param text the record as it was written
 * @param order the bytes that a row of an earlier stage sorts by, or none for a row of the input
 */
public record Origin(String file, long line, String text, byte[] order) {
    public static final long NO_LINE = -1;

    public Origin(String file, long line, String text) {
        this(file, line, text, new byte[0]);
    }

    @Override
    public String toString() {
        return line >= 0 ? file + ":" + line : file + ", row " + Hints.quote(text);
    }
}
