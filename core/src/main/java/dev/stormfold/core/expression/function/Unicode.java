package dev.stormfold.core.expression.function;

import dev.stormfold.core.bytes.Bytes;

/** Characters, and how to step over them in valid UTF-8. */
public final class Unicode {
    private Unicode() {}

    public static boolean isMark(int c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK
                || type == Character.ENCLOSING_MARK;
    }

    /** The zero-width joiner and non-joiner, which shape letters in Bengali and Persian words. */
    public static boolean isJoiner(int c) {
        return c == 0x200C || c == 0x200D;
    }

    /** The marks that combine with Latin, Greek and Cyrillic letters. */
    static boolean isAccent(int c) {
        return c >= 0x300 && c < 0x370;
    }

    /** The number of bytes in the character that starts with this one. */
    static int width(byte first) {
        if (first >= 0) {
            return 1;
        }
        if (first < (byte) 0xE0) {
            return 2;
        }
        return first < (byte) 0xF0 ? 3 : 4;
    }

    static int codePoint(byte[] bytes, int at) {
        int first = bytes[at];
        if (first >= 0) {
            return first;
        }
        int second = bytes[at + 1] & 0x3F;
        if (first < (byte) 0xE0) {
            return (first & 0x1F) << 6 | second;
        }
        int third = bytes[at + 2] & 0x3F;
        return first < (byte) 0xF0
                ? (first & 0x0F) << 12 | second << 6 | third
                : (first & 0x07) << 18 | second << 12 | third << 6 | (bytes[at + 3] & 0x3F);
    }

    /** Moves on by some characters, but not past {@code end}. */
    static int forward(byte[] bytes, int from, int end, long characters) {
        int at = from;
        for (long i = 0; i < characters && at < end; i++) {
            at += width(bytes[at]);
        }
        return at;
    }

    /** Moves back by some characters, but not past {@code start}. */
    static int back(byte[] bytes, int from, int start, long characters) {
        int at = from;
        for (long left = characters; left > 0 && at > start; ) {
            left -= startsCharacter(bytes[--at]) ? 1 : 0;
        }
        return at;
    }

    static boolean startsCharacter(byte b) {
        return (b & 0xC0) != 0x80;
    }

    /** In a word of ASCII, sets the high bit of each byte from {@code first} to {@code last}. */
    static long asciiBetween(long word, char first, char last) {
        return (word + Bytes.ONES * (0x80 - first)) & ~(word + Bytes.ONES * (0x7F - last)) & Bytes.HIGH_BITS;
    }
}
