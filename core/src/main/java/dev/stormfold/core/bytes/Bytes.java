package dev.stormfold.core.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at byte arrays eight bytes at a time. In a word, the first byte is the lowest. */
public final class Bytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    public static final long ONES = 0x0101010101010101L;
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final int BLOCK = 4 * Long.BYTES;

    private Bytes() {}

    public static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    public static void putWord(byte[] bytes, int at, long word) {
        WORDS.set(bytes, at, word);
    }

    /** The first eight bytes of a range, padded with zeros. */
    public static long firstWord(byte[] bytes, int from, int to) {
        int length = Math.min(to - from, Long.BYTES);
        if (length > 0 && from + Long.BYTES <= bytes.length) {
            return word(bytes, from) & (-1L >>> (Long.SIZE - Byte.SIZE * length));
        }
        long word = 0;
        for (int i = 0; i < length; i++) {
            word |= (bytes[from + i] & 0xFFL) << (Byte.SIZE * i);
        }
        return word;
    }

    /** Where the first {@code a} or {@code b} is, or {@code to} when there is none. */
    public static int find(byte[] bytes, int from, int to, char a, char b) {
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            long word = word(bytes, at);
            long found = matches(word, a) | matches(word, b);
            if (found != 0) {
                return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
            }
        }
        while (at < to && bytes[at] != a && bytes[at] != b) {
            at++;
        }
        return at;
    }

    /** Where the first {@code rare} is, or {@code to}. It is quicker than {@link #find} when that is far off. */
    public static int findRare(byte[] bytes, int from, int to, char rare) {
        int near = Math.min(to, from + BLOCK);
        int at = find(bytes, from, near, rare, rare);
        if (at < near) {
            return at;
        }
        long pattern = ONES * rare;
        while (at + BLOCK <= to
                && ((zeros(word(bytes, at) ^ pattern)
                                        | zeros(word(bytes, at + 8) ^ pattern)
                                        | zeros(word(bytes, at + 16) ^ pattern)
                                        | zeros(word(bytes, at + 24) ^ pattern))
                                & HIGH_BITS)
                        == 0) {
            at += BLOCK;
        }
        return find(bytes, at, to, rare, rare);
    }

    /** How many lines end in a range, by LF, CRLF or a lone CR. */
    public static int countLineEnds(byte[] bytes, int from, int to) {
        int count = 0;
        int at = from;
        for (; at + BLOCK <= to; at += BLOCK) {
            // Each byte of this counts the line feeds in its own column of the block.
            long counts = (matches(word(bytes, at), '\n') >>> 7)
                    + (matches(word(bytes, at + 8), '\n') >>> 7)
                    + (matches(word(bytes, at + 16), '\n') >>> 7)
                    + (matches(word(bytes, at + 24), '\n') >>> 7);
            count += (int) ((counts * ONES) >>> 56);
        }
        for (; at < to; at++) {
            count += bytes[at] == '\n' ? 1 : 0;
        }
        for (at = findRare(bytes, from, to, '\r'); at < to; at = find(bytes, at + 1, to, '\r', '\r')) {
            count += at + 1 == to || bytes[at + 1] != '\n' ? 1 : 0;
        }
        return count;
    }

    public static boolean isAscii(byte[] bytes, int from, int to) {
        long seen = 0;
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            seen |= word(bytes, at);
        }
        return ((seen | firstWord(bytes, at, to)) & HIGH_BITS) == 0;
    }

    /** Has the high bit of some byte set if any byte is zero, and of none otherwise. */
    private static long zeros(long word) {
        return (word - ONES) & ~word;
    }

    /** Sets the high bit of each byte that equals {@code wanted}, and no other bit. */
    public static long matches(long word, char wanted) {
        long different = word ^ (ONES * wanted);
        return ~(((different & ~HIGH_BITS) + ~HIGH_BITS) | different) & HIGH_BITS;
    }
}
