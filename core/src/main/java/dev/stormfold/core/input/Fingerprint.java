package dev.stormfold.core.input;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.io.IOException;
import java.io.InputStream;

/**
 * A hash of the bytes that have been read from a file. Unlike a CRC of the JDK's, it can go on from a saved value, so
 * its values at a few places let the first and the last bytes be checked without those between.
 *
 * @param whole the hash of all the bytes
 * @param first the hash of the first block, or of all the bytes if they are fewer
 * @param last the hash up to the end of the last full block
 * @param beforeLast the hash up to the start of that block
 */
record Fingerprint(long length, long whole, long first, long last, long beforeLast) {
    static final int BLOCK = 4096;
    static final Fingerprint EMPTY = new Fingerprint(0, 0, 0, 0, 0);

    private static final long FACTOR = 0x9E3779B97F4A7C15L;

    /** Of a stream's next bytes, which are fewer than asked for if it ends. */
    static Fingerprint of(InputStream in, long length) throws IOException {
        return EMPTY.plus(in, length);
    }

    /** Reads on until it is this long, or the stream ends. */
    Fingerprint plus(InputStream in, long upTo) throws IOException {
        Fingerprint sum = this;
        byte[] buffer = new byte[(int) Math.min(upTo - length, 16 * BLOCK)];
        while (sum.length < upTo) {
            int count = in.read(buffer, 0, (int) Math.min(buffer.length, upTo - sum.length));
            if (count < 0) {
                break;
            }
            sum = sum.plus(buffer, 0, count);
        }
        return sum;
    }

    Fingerprint plus(byte[] bytes, int from, int to) {
        Fingerprint sum = this;
        for (int at = from; at < to; ) {
            int count = (int) Math.min(to - at, BLOCK - sum.length % BLOCK);
            long hash = hash(sum.whole, bytes, at, at + count);
            long longer = sum.length + count;
            long start = longer <= BLOCK ? hash : sum.first;
            sum = longer % BLOCK == 0
                    ? new Fingerprint(longer, hash, start, hash, sum.last)
                    : new Fingerprint(longer, hash, start, sum.last, sum.beforeLast);
            at += count;
        }
        return sum;
    }

    /** Goes on from the hash of the bytes before these. */
    static long hash(long before, byte[] bytes, int from, int to) {
        long hash = before;
        for (int at = from; at < to; at++) {
            hash = hash * FACTOR + (bytes[at] & 0xFF) + 1;
        }
        return hash;
    }

    int firstLength() {
        return (int) Math.min(length, BLOCK);
    }

    /** Whether a file that is not zipped still has the first block, and the last one or two. */
    boolean hasEndsIn(Contents file) throws IOException {
        file.seek(0);
        if (of(file, firstLength()).whole != first) {
            return false;
        }
        long from = Math.max(0, length / BLOCK - 1) * BLOCK;
        file.seek(from);
        return new Fingerprint(from, beforeLast, 0, 0, 0).plus(file, length).whole == whole;
    }

    void write(ByteWriter out) {
        out.writeCount(length);
        out.writeSigned(whole);
        out.writeSigned(first);
        out.writeSigned(last);
        out.writeSigned(beforeLast);
    }

    static Fingerprint read(ByteReader in) {
        return new Fingerprint(in.readCount(), in.readSigned(), in.readSigned(), in.readSigned(), in.readSigned());
    }
}
