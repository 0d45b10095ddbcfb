package dev.stormfold.core.input;

import dev.stormfold.core.bytes.Bytes;
import dev.stormfold.core.run.Run;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/**
 * Finds a record's start shortly before a cut in a file, for certain, without reading from the file's start.
 *
 * <p>After a line end, CSV is either between records or inside quotes. So the bytes before the cut are read both ways. A
 * quote opens only at the start of a cell, and so the two readings nearly always fall into step at the first quoted
 * cell. Where there is none, one reading makes a record longer than any may be. Then it is wrong, or else the job stops
 * at that record, in an earlier lane.
 */
final class Seam {
    private static final int LONGEST = OpenFile.MAX_RECORD_BYTES + "\r\n".length();

    /** How far back to look, in turn. The last has room for a record that is too long after one that is not. */
    private static final int[] REACHES = {64 << 10, 1 << 20, LONGEST + (1 << 20), 2 * LONGEST + 8};

    private Seam() {}

    /**
     * An offset where a record starts, no later than the cut. It is the first row's if nothing nearer is certain, as
     * when every quoted cell is a lone separator or line end.
     */
    static long before(long cut, long firstRow, InputFile file, Cutter cutter, Run run) throws IOException {
        for (int reach : REACHES) {
            if (cut - reach <= firstRow) {
                break;
            }
            byte[] bytes = new byte[reach];
            try (InputStream in = file.open(run)) {
                in.skipNBytes(cut - reach);
                if (in.readNBytes(bytes, 0, reach) < reach) {
                    throw new EOFException("it has become shorter");
                }
            }
            int start = recordStart(bytes, cutter);
            if (start != Cutter.NONE) {
                return cut - reach + start;
            }
        }
        return firstRow;
    }

    /** Where a record is sure to start in bytes from the middle of a file, or {@link Cutter#NONE}. It changes them. */
    static int recordStart(byte[] bytes, Cutter cutter) {
        int to = bytes.length;
        int line = Cutter.pastLineEnd(bytes, Bytes.find(bytes, 0, to, '\n', '\r'), to);
        if (line == to) {
            return Cutter.NONE;
        }
        int ifOutside = cutter.lastRecordEnd(bytes, line, to);
        if (cutter == Cutter.LINES) {
            return ifOutside;
        }
        bytes[line - 1] = '"';
        int ifInside = cutter.lastRecordEnd(bytes, line - 1, to);
        if (ifInside == ifOutside || to - ifInside > LONGEST + 1) {
            return ifOutside;
        }
        return to - ifOutside > LONGEST + 1 && ifInside >= line ? ifInside : Cutter.NONE;
    }
}
