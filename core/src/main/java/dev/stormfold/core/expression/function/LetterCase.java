package dev.stormfold.core.expression.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.bytes.Bytes;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Operation;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Changes the case of text by Unicode's rules, the same in every locale. {@code İ} lowers to a plain {@code i}, since
 * the combining dot that Unicode adds would split one word into two spellings.
 */
final class LetterCase extends Operation {
    enum Mode {
        LOWER,
        UPPER,
        /** Lower case with one form of sigma, for {@code ilike}. */
        FOLD
    }

    private static final int TWO_BYTES = 0x800;
    private static final int CAPITAL_SIGMA = 0x3A3;
    private static final int FINAL_SIGMA = 0x3C2;
    private static final int SIGMA = 0x3C3;
    private static final int DOTLESS_I = 0x131;
    private static final int DOTTED_CAPITAL_I = 0x130;
    private static final char UNUSUAL = 0;
    private static final int GAVE_UP = -1;

    private final Mode mode;
    private final boolean turkish;
    private transient volatile char @Nullable [] table;

    LetterCase(Expression text, Mode mode, boolean turkish) {
        super(Type.TEXT, text);
        this.mode = mode;
        this.turkish = turkish;
    }

    @Override
    public Column compute(Batch batch) {
        TextColumn text = batch.texts(operands[0]);
        int size = batch.size();
        long total = 0;
        for (int row = 0; row < size; row++) {
            total += text.end(row) - text.start(row);
        }
        ByteWriter out = new ByteWriter((int) Math.min(total + (long) Long.BYTES * (size + 1), 1 << 30));
        int[] starts = new int[size];
        int[] ends = new int[size];
        for (int row = 0; row < size; row++) {
            if (text.isNull(row)) {
                starts[row] = TextColumn.NOWHERE;
                ends[row] = TextColumn.NOWHERE;
                continue;
            }
            starts[row] = out.extend(text.end(row) - text.start(row) + Long.BYTES);
            ends[row] = turkish
                    ? GAVE_UP
                    : changeBytes(text.bytes(), text.start(row), text.end(row), out.array(), starts[row]);
            if (ends[row] == GAVE_UP) {
                starts[row] = out.size();
                out.write(TextColumn.normalize(change(text.string(row))).getBytes(UTF_8));
                ends[row] = out.size();
            }
        }
        return new TextColumn(out.array(), starts, ends, size);
    }

    /** Returns where the result ends. Gives up on a letter that grows or depends on its neighbours. */
    private int changeBytes(byte[] in, int from, int to, byte[] out, int outStart) {
        char first = mode == Mode.UPPER ? 'a' : 'A';
        char last = mode == Mode.UPPER ? 'z' : 'Z';
        int written = outStart;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Bytes.firstWord(in, at, to);
            if ((word & Bytes.HIGH_BITS) != 0) {
                return changeCharacters(in, at, to, out, written);
            }
            // The high bit of a letter moves down to the bit that tells its case.
            Bytes.putWord(out, written, word ^ (Unicode.asciiBetween(word, first, last) >>> 2));
            written += Long.BYTES;
        }
        return outStart + to - from;
    }

    private int changeCharacters(byte[] in, int from, int to, byte[] out, int outStart) {
        char[] changes = table();
        int written = outStart;
        for (int at = from; at < to; ) {
            byte first = in[at];
            if (first >= 0) {
                out[written++] = (byte) changes[first];
                at++;
            } else if (first < (byte) 0xE0) {
                char changed = changes[Unicode.codePoint(in, at)];
                if (changed == UNUSUAL) {
                    return GAVE_UP;
                }
                if (changed >= 0x80) {
                    out[written++] = (byte) (0xC0 | changed >> 6);
                }
                out[written++] = (byte) (changed < 0x80 ? changed : 0x80 | (changed & 0x3F));
                at += 2;
            } else if (first == (byte) 0xE0) {
                // The scripts of India, which all start with this byte, have no case.
                out[written++] = in[at++];
                out[written++] = in[at++];
                out[written++] = in[at++];
            } else {
                if (changes(Unicode.codePoint(in, at))) {
                    return GAVE_UP;
                }
                Bytes.putWord(out, written, Bytes.firstWord(in, at, to));
                written += Unicode.width(first);
                at += Unicode.width(first);
            }
        }
        return written;
    }

    private boolean changes(int c) {
        return mode == Mode.UPPER
                ? Character.isLowerCase(c) || Character.isTitleCase(c)
                : Character.toLowerCase(c) != c;
    }

    private String change(String text) {
        StringBuilder changed = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            int next = at + Character.charCount(c);
            if (turkish && c == (mode == Mode.UPPER ? 'i' : 'I')) {
                changed.appendCodePoint(mode == Mode.UPPER ? DOTTED_CAPITAL_I : DOTLESS_I);
            } else if (mode == Mode.UPPER && c >= 0x80 && changes(c)) {
                changed.append(Character.toString(c).toUpperCase(Locale.ROOT));
            } else if (mode == Mode.LOWER && c == CAPITAL_SIGMA && endsWord(text, at)) {
                changed.appendCodePoint(FINAL_SIGMA);
            } else {
                changed.appendCodePoint(simple(c));
            }
            at = next;
        }
        return changed.toString();
    }

    private static boolean endsWord(String text, int at) {
        return at > 0
                && Character.isLetter(text.codePointBefore(at))
                && (at + 1 == text.length() || !Character.isLetter(text.codePointAt(at + 1)));
    }

    private int simple(int c) {
        if (mode == Mode.FOLD && c == FINAL_SIGMA) {
            return SIGMA;
        }
        return mode == Mode.UPPER ? Character.toUpperCase(c) : Character.toLowerCase(c);
    }

    /** What each character of one or two bytes becomes. */
    private char[] table() {
        char[] changes = table;
        if (changes == null) {
            changes = new char[TWO_BYTES];
            for (int c = 0; c < TWO_BYTES; c++) {
                // An accent may compose with the changed letter before it, and ß has no capital of its own.
                boolean unusual = Unicode.isAccent(c)
                        || simple(c) >= TWO_BYTES
                        || (mode == Mode.UPPER ? simple(c) == c && changes(c) : c == CAPITAL_SIGMA);
                changes[c] = unusual ? UNUSUAL : (char) simple(c);
            }
            table = changes;
        }
        return changes;
    }
}
