package dev.stormfold.core.expression;

/** A function has no answer for a row. The message says what was found and what to do. */
public final class BadValue extends RuntimeException {
    public BadValue(String cause) {
        super(cause, null, false, false);
    }
}
