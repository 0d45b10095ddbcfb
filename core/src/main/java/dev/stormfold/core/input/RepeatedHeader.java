package dev.stormfold.core.input;

import static dev.stormfold.core.input.OpenFile.BYTE_ORDER_MARK;

import dev.stormfold.core.bytes.Bytes;
import java.util.Arrays;

/** Tells a copy of a file's header from a row. The copy may have the byte-order mark of the file that it came with. */
final class RepeatedHeader {
    private final byte[] body;
    private final int end;
    private final byte[] header;
    private final long firstWord;

    RepeatedHeader(byte[] body, Segment segment) {
        this.body = body;
        this.end = segment.to();
        this.header = segment.layout().header();
        this.firstWord = Bytes.firstWord(header, 0, header.length);
    }

    /** Whether the record that starts here is one. For a row, a look at its first bytes nearly always settles that. */
    boolean isAt(int start) {
        return header.length > 0
                && start + header.length <= end
                && (Bytes.firstWord(body, start, start + header.length) == firstWord
                        || body[start] == BYTE_ORDER_MARK[0])
                && matches(has(BYTE_ORDER_MARK, start) ? start + BYTE_ORDER_MARK.length : start);
    }

    private boolean matches(int start) {
        int after = start + header.length;
        return has(header, start) && (after == end || body[after] == '\n' || body[after] == '\r');
    }

    private boolean has(byte[] bytes, int at) {
        return at + bytes.length <= end && Arrays.equals(body, at, at + bytes.length, bytes, 0, bytes.length);
    }
}
