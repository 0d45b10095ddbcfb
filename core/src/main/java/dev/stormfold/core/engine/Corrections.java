package dev.stormfold.core.engine;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.fold.Groups;
import dev.stormfold.core.fold.KeyLayout;
import dev.stormfold.core.fold.Pairs;
import dev.stormfold.core.fold.Refolder;
import dev.stormfold.core.input.Origins;
import dev.stormfold.core.key.KeyHash;
import dev.stormfold.core.key.Keys;
import dev.stormfold.core.key.Slices;
import dev.stormfold.core.lane.Message;
import java.util.Arrays;

/**
 * The partials of a page of changes. Nothing is combined across rows that may yet be corrected.
 *
 * <p>A body has first the rows that are replaced or deleted. Every shard gets all of those, unless their former
 * values show which shards have them. Then come the shares: a row, a key, how many pairs, and the state of their folds.
 */
final class Corrections implements Dealer {
    private static final byte[] FOR_GOOD = {};
    private static final int SETTLED = -1;

    private final Round round;
    private final Edge edge;
    private final Groups groups;
    private final ByteWriter[] shares;
    private final ByteWriter[] retracted;
    private final ByteWriter numbered = new ByteWriter();

    Corrections(Round round, Edge edge) {
        this.round = round;
        this.edge = edge;
        groups = new Groups(round.stage(), 1);
        shares = new ByteWriter[round.shards()];
        Arrays.setAll(shares, shard -> new ByteWriter());
        retracted = new ByteWriter[round.shards()];
        Arrays.setAll(retracted, shard -> new ByteWriter());
    }

    /** Takes the pairs of former rows, and tells the shards that they went to. */
    void retract(Slices keys, Pairs pairs, Batch batch, Origins origins) {
        for (int pair = 0; pair < pairs.size(); pair++) {
            byte[] id = ((PageDecoder.Rows) origins).id(pairs.rows().rowIn(batch, pair));
            retracted[shardOf(keys.bytes(), keys.starts()[pair], keys.ends()[pair])].writeSized(name(id));
        }
    }

    private int shardOf(byte[] key, int start, int end) {
        int prefix = round.stamps() == null ? 0 : KeyLayout.PREFIX;
        return KeyHash.bucket(key, start + prefix, end, round.shards() * round.sections()) / round.sections();
    }

    @Override
    public void add(Slices keys, Pairs pairs, Batch batch, Origins origins) {
        PageDecoder.Rows rows = (PageDecoder.Rows) origins;
        int[] starts = new int[pairs.size()];
        int[] ends = new int[pairs.size()];
        numbered.clear();
        for (int pair = 0; pair < pairs.size(); pair++) {
            int row = pairs.rows().rowIn(batch, pair);
            starts[pair] = numbered.size();
            numbered.writeSigned(rows.isClosed(row) ? SETTLED : row);
            numbered.write(keys.bytes(), keys.starts()[pair], keys.ends()[pair]);
            ends[pair] = numbered.size();
        }
        int[] pairsByGroup = new int[pairs.size()];
        for (int group : groups.combine(new Slices(numbered.array(), starts, ends, pairs.size()), pairs)) {
            pairsByGroup[group]++;
        }
        Keys combined = groups.keys();
        for (int group = 0; group < groups.size(); group++) {
            ByteReader key = new ByteReader(combined.bytes(), combined.start(group));
            int row = (int) key.readSigned();
            int end = combined.end(group);
            ByteWriter out = shares[shardOf(key.array(), key.position(), end)];
            out.writeSized(row == SETTLED ? FOR_GOOD : name(rows.id(row)));
            out.writeSized(key.array(), key.position(), end);
            out.writeCount(pairsByGroup[group]);
            out.writeSized(groups.tallies().state(group));
        }
        groups.clear();
    }

    /** Rows of two edges may have the same id. */
    private byte[] name(byte[] id) {
        ByteWriter name = new ByteWriter(id.length + 10);
        name.writeCount(edge.index());
        name.write(id);
        return name.toArray();
    }

    @Override
    public byte[][] finish(Message page) {
        ByteWriter replaced = new ByteWriter();
        for (PageRows rows = new PageRows(page.body()); rows.next(); ) {
            if (ChangeRows.replaces(rows)) {
                replaced.writeSized(name(rows.order()));
            }
        }
        byte[][] bodies = new byte[shares.length][];
        for (int shard = 0; shard < bodies.length; shard++) {
            ByteWriter gone = retracted[shard];
            gone.write(replaced.array(), 0, replaced.size());
            ByteWriter body = new ByteWriter(gone.size() + shares[shard].size() + 10);
            body.writeSized(gone.array(), 0, gone.size());
            gone.clear();
            body.write(shares[shard].array(), 0, shares[shard].size());
            bodies[shard] = body.toArray();
            shares[shard].clear();
        }
        return bodies;
    }

    /** Applies a body, and returns how many pairs went into it. */
    static long apply(byte[] body, Refolder groups) {
        ByteReader in = new ByteReader(body);
        int length = in.readSize();
        for (int end = in.position() + length; in.position() < end; ) {
            groups.retract(in.readSized());
        }
        long pairs = 0;
        while (in.hasMore()) {
            byte[] row = in.readSized();
            byte[] key = in.readSized();
            pairs += in.readCount();
            groups.add(row, key, in.readSized());
        }
        return pairs;
    }
}
