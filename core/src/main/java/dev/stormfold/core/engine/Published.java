package dev.stormfold.core.engine;

import static java.util.Objects.requireNonNull;

import dev.stormfold.core.bytes.Blob;
import dev.stormfold.core.bytes.Bytes;
import dev.stormfold.core.bytes.Records;
import dev.stormfold.core.key.KeyHash;
import dev.stormfold.core.key.KeyTable;
import dev.stormfold.core.key.Keys;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows that a shard has published and may yet change, each as a hash. It is a function of the shard's pages. */
final class Published {
    static final long NONE = 0;

    private KeyTable ids = new KeyTable();
    private long[] hashes = new long[16];
    private int live;

    /** The rows themselves, or null if they are not kept. */
    private final @Nullable Map<Blob, byte[]> rows;

    Published(boolean keepsRows) {
        rows = keepsRows ? new HashMap<>() : null;
    }

    static long hashOf(byte[] order, byte[] row) {
        return (KeyHash.ofRow(order, 0, order.length) * 31 + KeyHash.ofRow(row, 0, row.length)) | 1;
    }

    /** The row that is published with this id, if there is one and rows are kept. */
    byte @Nullable [] row(byte[] id) {
        return rows == null ? null : rows.get(new Blob(id));
    }

    /** Notes a row and its hash, or {@link #NONE}, and returns what the hash was. */
    long put(byte[] id, long hash, byte @Nullable [] row) {
        if (rows != null) {
            rows.compute(new Blob(id), (same, former) -> hash == NONE ? null : row);
        }
        int number = ids.number(id, 0, id.length);
        if (number == hashes.length) {
            hashes = Arrays.copyOf(hashes, number + number / 2);
        }
        long before = hashes[number];
        hashes[number] = hash;
        live += (hash == NONE ? 0 : 1) - (before == NONE ? 0 : 1);
        if (ids.size() > 2 * live + 16) {
            dropUnused();
        }
        return before;
    }

    private void dropUnused() {
        Keys all = ids.keys();
        long[] held = hashes;
        ids = new KeyTable();
        hashes = new long[2 * live + 16];
        for (int id = 0; id < all.size(); id++) {
            if (held[id] != NONE) {
                hashes[ids.number(all.bytes(), all.start(id), all.end(id))] = held[id];
            }
        }
    }

    private Iterable<Integer> numbers() {
        return IntStream.range(0, ids.size()).filter(id -> hashes[id] != NONE)::iterator;
    }

    void forEachId(Consumer<byte[]> action) {
        numbers().forEach(id -> action.accept(ids.keys().copy(id)));
    }

    void save(List<byte[]> records) {
        Keys keys = ids.keys();
        Records.write(
                numbers(),
                (id, out) -> {
                    out.writeSized(keys.bytes(), keys.start(id), keys.end(id));
                    int at = out.extend(Long.BYTES);
                    Bytes.putWord(out.array(), at, hashes[id]);
                    if (rows != null) {
                        out.writeSized(requireNonNull(row(keys.copy(id))));
                    }
                },
                records);
    }

    void restore(Iterator<byte[]> records) {
        Records.untilEnd(
                records,
                in -> put(
                        in.readSized(),
                        Bytes.word(in.array(), in.skip(Long.BYTES)),
                        rows == null ? null : in.readSized()));
    }
}
