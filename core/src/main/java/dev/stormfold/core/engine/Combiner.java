package dev.stormfold.core.engine;

import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.key.KeyHash;
import dev.stormfold.core.key.Slices;
import dev.stormfold.core.plan.Stage;
import java.util.Arrays;

/**
 * Folds the pairs of one chunk by key, and deals the groups out to shards. The body of a partial is a run of blocks, each
 * after the number of pairs that went into it.
 *
 * <p>When keys prove to be mostly unique, looking them up buys nothing, so each pair becomes a group of its own.
 */
final class Combiner {
    private static final int TRIAL_PAIRS = 4096;
    private static final double MOSTLY_UNIQUE = 0.95;
    private static final int MOST_GROUPS = 1 << 18;

    private final Groups groups;
    private final ByteWriter[] partials;

    // For each shard, the groups of its next block.
    private final int[][] blocks;
    private final int[] blockSizes;

    private int[] pairsByGroup = {};
    private long pairsSeen;
    private boolean combining = true;

    Combiner(Stage stage, int shards) {
        groups = new Groups(stage);
        partials = new ByteWriter[shards];
        Arrays.setAll(partials, shard -> new ByteWriter());
        blocks = new int[shards][Math.max(16, Math.min(Batch.ROWS, 8 * Batch.ROWS / shards))];
        blockSizes = new int[shards];
    }

    void add(Pairs pairs) {
        Slices keys = groups.encodeKeys(pairs);
        if (combining) {
            fold(pairs, groups.find(keys), groups.size());
            pairsSeen += pairs.size();
            combining = pairsSeen < TRIAL_PAIRS || groups.size() < MOSTLY_UNIQUE * pairsSeen;
            if (!combining || groups.size() >= MOST_GROUPS) {
                flush(groups.keys().slices());
            }
        } else {
            int[] own = new int[pairs.size()];
            Arrays.setAll(own, pair -> pair);
            fold(pairs, own, own.length);
            flush(keys);
        }
    }

    /** Returns the body of each shard's partial, and forgets the chunk. */
    byte[][] finish() {
        flush(groups.keys().slices());
        combining = true;
        byte[][] bodies = new byte[partials.length][];
        for (int shard = 0; shard < partials.length; shard++) {
            bodies[shard] = partials[shard].toArray();
            partials[shard].clear();
        }
        return bodies;
    }

    private void fold(Pairs pairs, int[] groupOfPair, int groupCount) {
        groups.add(pairs, groupOfPair, groupCount);
        if (groupCount > pairsByGroup.length) {
            pairsByGroup = Arrays.copyOf(pairsByGroup, 2 * groupCount);
        }
        for (int group : groupOfPair) {
            pairsByGroup[group]++;
        }
    }

    private void flush(Slices keys) {
        for (int group = 0; group < keys.size(); group++) {
            int shard = KeyHash.shard(keys.bytes(), keys.starts()[group], keys.ends()[group], blocks.length);
            blocks[shard][blockSizes[shard]++] = group;
            if (blockSizes[shard] == blocks[shard].length) {
                writeBlock(shard, keys);
            }
        }
        for (int shard = 0; shard < blocks.length; shard++) {
            if (blockSizes[shard] > 0) {
                writeBlock(shard, keys);
            }
        }
        Arrays.fill(pairsByGroup, 0, keys.size(), 0);
        pairsSeen = 0;
        groups.clear();
    }

    private void writeBlock(int shard, Slices keys) {
        long pairs = 0;
        for (int i = 0; i < blockSizes[shard]; i++) {
            pairs += pairsByGroup[blocks[shard][i]];
        }
        partials[shard].writeCount(pairs);
        groups.write(keys, blocks[shard], blockSizes[shard], partials[shard]);
        blockSizes[shard] = 0;
    }
}
