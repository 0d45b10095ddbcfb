package dev.stormfold.core.input;

/**
 * How far one lane has come.
 *
 * @param done from the start of the input, whichever process read it
 * @param behind what is known to be left. For bounded input, that is all the rest of the lane's share
 */
public record Standing(long done, long behind, Unit unit) {
    public enum Unit {
        BYTES,
        RECORDS
    }
}
