package dev.stormfold.core.expression.function;

import dev.stormfold.core.Hints;
import dev.stormfold.core.expression.BadValue;

/** Bounds the text that functions make, so that a batch of small rows cannot fill the heap. */
final class Growth {
    /** Any function may make this many characters. */
    static final int FREE = 10_000;

    /** As long as a record may be. */
    static final int LONGEST = 16 << 20;

    private static final int MOST_TIMES = 16;

    private Growth() {}

    /** Refuses a result that would be this long, for an input of that length. */
    static void check(long length, String input) {
        long most = Math.min(LONGEST, Math.max(FREE, (long) MOST_TIMES * input.length()));
        if (length > most) {
            throw new BadValue(
                    "the text made from " + Hints.quote(input) + " would be longer than " + most + " characters");
        }
    }
}
