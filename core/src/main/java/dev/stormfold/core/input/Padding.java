package dev.stormfold.core.input;

/** The unseen characters that pasting leaves round a cell, such as a no-break space. Each char here is a byte of UTF-8. */
final class Padding {
    private static final int LONGEST = 3;

    private Padding() {}

    /** Where the text starts, past any padding. */
    static int start(char[] text, int from, int to) {
        int at = from;
        while (at < to && length(text, at, to) > 0) {
            at += length(text, at, to);
        }
        return at;
    }

    /** Where the text ends, before any padding. */
    static int end(char[] text, int from, int to) {
        int end = to;
        for (int back = 1; back <= LONGEST && end - back >= from; back++) {
            if (length(text, end - back, end) == back) {
                end -= back;
                back = 0;
            }
        }
        return end;
    }

    /** The bytes of the character at this place if it is padding, and otherwise 0. */
    private static int length(char[] text, int at, int to) {
        char lead = text[at];
        if (lead <= ' ') {
            return 1;
        }
        if (lead == 0xC2) {
            return at + 1 < to && text[at + 1] == 0xA0 ? 2 : 0;
        }
        if (lead < 0xE2 || lead > 0xEF || at + 2 >= to || text[at + 1] >> 6 != 2 || text[at + 2] >> 6 != 2) {
            return 0;
        }
        return matches((lead & 0x0F) << 12 | (text[at + 1] & 0x3F) << 6 | (text[at + 2] & 0x3F)) ? 3 : 0;
    }

    /** Spaces of any width, marks of direction and a stray byte-order mark. Joiners are part of a word. */
    private static boolean matches(int c) {
        return Character.isSpaceChar(c) || c == 0x200B || c == 0x200E || c == 0x200F || c == 0xFEFF;
    }
}
