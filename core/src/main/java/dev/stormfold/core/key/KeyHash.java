package dev.stormfold.core.key;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.stormfold.core.bytes.Bytes;

/** The hash of a key's bytes. It is the same in every JVM, because it decides the key's shard. */
public final class KeyHash {
    private static final Hasher64 LONG_KEYS = Hashing.komihash5_0();

    private KeyHash() {}

    /** Which of so many buckets a key falls in, by the low half of its hash. A {@link KeyTable} uses the high half. */
    public static int bucket(byte[] bytes, int from, int to, int buckets) {
        return (int)
                (((of(bytes, from, to, Bytes.firstWord(bytes, from, to)) & 0xFFFFFFFFL) * buckets) >>> Integer.SIZE);
    }

    static long of(byte[] bytes, int from, int to, long firstWord) {
        if (to - from > Long.BYTES) {
            return LONG_KEYS.hashBytesToLong(bytes, from, to - from);
        }
        // A short key is one word, and mixing that needs no branch on its length.
        long mixed = firstWord * 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
        return mixed ^ (mixed >>> 32);
    }

    /** A hash of any bytes that is good enough to stand for them. */
    public static long ofRow(byte[] bytes, int from, int to) {
        return LONG_KEYS.hashBytesToLong(bytes, from, to - from);
    }
}
