package dev.stormfold.core.expression;

import dev.stormfold.core.Hints;
import org.jspecify.annotations.Nullable;

/**
 * What is wrong with a row.
 *
 * @param column the column at fault, or empty
 * @param cause what was found and what to do, on one line
 * @param thrown what a user's code threw, if that is the cause
 */
public record Fault(String column, String cause, @Nullable Throwable thrown) {
    public Fault(String column, String cause) {
        this(column, cause, null);
    }

    @Override
    public String toString() {
        return column.isEmpty() ? cause : "column " + Hints.quote(column) + ": " + cause;
    }
}
