package dev.stormfold.benchmarks.peers;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The words of a line in lower case, found one at a time, with no regular expression or list. */
final class Words {
    private final String line;
    private int position;

    Words(String line) {
        this.line = line.toLowerCase(Locale.ROOT);
    }

    /** Returns null after the last word. */
    @Nullable
    String next() {
        int start = position;
        while (start < line.length() && !Character.isLetterOrDigit(line.charAt(start))) {
            start++;
        }
        int end = start;
        while (end < line.length() && Character.isLetterOrDigit(line.charAt(end))) {
            end++;
        }
        position = end;
        return start == end ? null : line.substring(start, end);
    }
}
