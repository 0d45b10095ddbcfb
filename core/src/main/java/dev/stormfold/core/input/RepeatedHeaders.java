package dev.stormfold.core.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/**
 * Blanks the copies of a header that joined files and paged reports have. To spare a clean file a second pass, the search
 * ends early unless it has found one.
 */
final class RepeatedHeaders {
    private static final int FIRST_WITHIN_BYTES = 1 << 20;

    // These have a character for each byte.
    private static final String BYTE_ORDER_MARK = "\u00EF\u00BB\u00BF";
    private final String header;

    private final Cutter cutter;
    private long unsearched = FIRST_WITHIN_BYTES;

    RepeatedHeaders(byte[] bytes, int from, int to, Cutter cutter) {
        this.header = new String(bytes, from, cutter.firstRecordEnd(bytes, from, to) - from, ISO_8859_1);
        this.cutter = cutter;
    }

    /** Takes a file's next whole records. Line ends stay, and so do line numbers. */
    void blank(byte[] bytes, int from, int to) {
        if (unsearched <= 0) {
            return;
        }
        String text = new String(bytes, from, to - from, ISO_8859_1);
        int record = 0;
        for (int at = text.indexOf(header); at >= 0 && at < unsearched; at = text.indexOf(header, at + 1)) {
            int start = text.startsWith(BYTE_ORDER_MARK, at - BYTE_ORDER_MARK.length())
                    ? at - BYTE_ORDER_MARK.length()
                    : at;
            int end = at + header.length();
            // The text may also be part of a longer line, or a line of a quoted cell.
            while (record < start) {
                record = Cutter.pastLineEnd(bytes, cutter.firstRecordEnd(bytes, from + record, to), to) - from;
            }
            if (record == start && cutter.firstRecordEnd(bytes, from + at, to) == from + end) {
                for (int i = from + start; i < from + end; i++) {
                    bytes[i] = bytes[i] == '\n' || bytes[i] == '\r' ? bytes[i] : (byte) ' ';
                }
                unsearched = Long.MAX_VALUE;
            }
        }
        unsearched -= to - from;
    }
}
