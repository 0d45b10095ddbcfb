package dev.stormfold.core;

import java.io.Serializable;

/** Where a part of a job was written, such as {@code sales.yaml:7:12}. Lines and columns count from 1; 0 is unknown. */
public record Place(String file, int line, int column) implements Serializable {
    /** For what the command line or Java code gave. */
    public static final Place NOWHERE = new Place("", 0, 0);

    /** The place of the character at {@code offset} in a one-line text that starts here. */
    public Place plus(int offset) {
        return column == 0 ? this : new Place(file, line, column + offset);
    }

    /** Puts this place before a message. */
    public String says(String message) {
        return file.isEmpty() ? message : this + ": " + message;
    }

    @Override
    public String toString() {
        return file + (line > 0 ? ":" + line : "") + (column > 0 ? ":" + column : "");
    }
}
