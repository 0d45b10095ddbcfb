package dev.stormfold.core.input;

import org.jspecify.annotations.Nullable;

/**
 * What a file's header says, and how many bytes come before its first row.
 *
 * @param repeats null if there is no header line, or none that could be told from a row
 */
record Header(Layout layout, int length, @Nullable RepeatedHeaders repeats) {
    Header(Layout layout, int length) {
        this(layout, length, null);
    }
}
