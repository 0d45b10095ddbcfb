package dev.stormfold.core.input;

import dev.stormfold.core.Hints;

/**
 * Where a row came from.
 *
 * @param line the first line of its record, or 0 if it is not from a file
 * @param text the record as it was written
 * @param order the bytes that a row of an earlier stage sorts by, or none for a row of the input
 */
public record Origin(String file, long line, String text, byte[] order) {
    Origin(String file, long line, String text) {
        this(file, line, text, new byte[0]);
    }

    @Override
    public String toString() {
        return line > 0 ? file + ":" + line : file + ", row " + Hints.quote(text);
    }
}
