package dev.stormfold.core.expression.function;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import java.util.ArrayDeque;
import java.util.Deque;

/** Compiles a regular expression, once it is known that RE2/J can do so quickly. */
final class Patterns {
    private static final int LONGEST = 1000;
    private static final int LARGEST = 5000;

    /** A count (its most in group 1), a quotation, an escape, a class in brackets, or a character. */
    private static final Pattern PIECE = Pattern.compile(
            "\\{(?:\\d*,)?(\\d{1,9}),?\\}|\\\\Q.*?(?:\\\\E|$)|\\\\[xpP]\\{[^}]*\\}|\\\\."
                    + "|\\[\\^?\\]?(?:\\[:\\^?\\w+:\\]|\\\\.|[^\\]])*\\]|.",
            Pattern.DOTALL);

    /** RE2/J never finishes looking for the other cases of these old Cyrillic letters. */
    private static final int FIRST_UNFOLDABLE = 0x1C80;

    private static final int LAST_UNFOLDABLE = 0x1C88;

    private Patterns() {}

    static Pattern compile(String pattern, int flags, Place place) {
        if (pattern.length() > LONGEST || sizeWrittenOut(pattern) > LARGEST) {
            throw JobException.invalid(
                    place,
                    "the pattern " + Hints.quote(pattern) + " is too large\nIt may have " + LONGEST
                            + " characters, and " + LARGEST + " with its {counts} written out.");
        }
        boolean anyCase = (flags & Pattern.CASE_INSENSITIVE) != 0 || Pattern.matches("(?s).*\\(\\?[a-zU]*i.*", pattern);
        if (anyCase && namesUnfoldable(pattern)) {
            throw JobException.invalid(
                    place,
                    "the pattern " + Hints.quote(pattern) + " cannot ignore case, since it takes in U+1C80 to U+1C88\n"
                            + "Match it against lower(x), or use a class such as \\pL.");
        }
        try {
            return Pattern.compile(pattern, flags);
        } catch (PatternSyntaxException e) {
            throw JobException.invalid(
                    place,
                    Hints.quote(pattern) + " is not a regular expression: " + e.getDescription() + " at "
                            + Hints.quote(e.getPattern())
                            + "\nPatterns follow RE2, which has no look-around or back-references.");
        }
    }

    private static boolean namesUnfoldable(String pattern) {
        Pattern character = Pattern.compile("\\\\x\\{0*([[:xdigit:]]{1,6})\\}|\\\\?(.)", Pattern.DOTALL);
        for (Matcher piece = PIECE.matcher(pattern); piece.find(); ) {
            int previous = 0;
            int rangeStart = -1;
            for (Matcher next = character.matcher(piece.group()); next.find(); ) {
                int c = next.group(1) == null ? next.group(2).codePointAt(0) : Integer.parseInt(next.group(1), 16);
                if (c >= FIRST_UNFOLDABLE && (rangeStart < 0 ? c : rangeStart) <= LAST_UNFOLDABLE) {
                    return true;
                }
                rangeStart = next.group().equals("-") ? previous : -1;
                previous = c;
            }
        }
        return false;
    }

    /** RE2/J copies what a count repeats, so nested counts multiply. Stops counting past {@link #LARGEST}. */
    private static long sizeWrittenOut(String pattern) {
        Matcher piece = PIECE.matcher(pattern);
        Deque<Long> groupStarts = new ArrayDeque<>();
        long size = 0;
        long last = 0;
        while (size <= LARGEST && piece.find()) {
            if (piece.group(1) != null) {
                long repeated = last * Math.max(1, Long.parseLong(piece.group(1)));
                size += repeated - last;
                last = repeated;
            } else if (piece.group().equals("(")) {
                groupStarts.push(size);
            } else if (piece.group().equals(")") && !groupStarts.isEmpty()) {
                size++;
                last = size - groupStarts.pop();
            } else {
                last = piece.group().startsWith("\\Q") ? piece.group().length() : 1;
                size += last;
            }
        }
        return size;
    }
}
