package dev.stormfold.core.engine;

import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.fold.Groups;
import dev.stormfold.core.fold.KeyLayout;
import dev.stormfold.core.fold.Pairs;
import dev.stormfold.core.input.Origins;
import dev.stormfold.core.key.KeyHash;
import dev.stormfold.core.key.Keys;
import dev.stormfold.core.key.Slices;
import dev.stormfold.core.lane.Message;
import dev.stormfold.core.plan.Stage;
import java.util.Arrays;

/**
 * Folds the pairs of one chunk by key, and deals the groups out to shards. The body of a partial has a sized part for each
 * section of its shard. That is a run of blocks, each after the number of pairs that went into it: in all, or
 * where some may be late, group by group.
 *
 * <p>When keys prove to be mostly unique, looking them up buys nothing, so each pair becomes a group of its own.
 */
final class Combiner implements Dealer {
    private static final int TRIAL_PAIRS = 4096;
    private static final double MOSTLY_UNIQUE = 0.95;
    private static final int MOST_COMBINED = 1 << 18;
    private static final int MOST_UNCOMBINED = 1 << 14;

    private final Round round;
    private final Groups groups;
    private final boolean countsEachGroup;
    private final int prefix;

    /** Windows that count, and the gate of {@code latest}, need each value by itself, and in order. */
    private final boolean mayCombine;

    private final ByteWriter body = new ByteWriter();

    // For each section of each shard: what has been written, and the groups of its next block.
    private final ByteWriter[] sections;
    private final int[][] blocks;
    private final int[] blockSizes;

    private long[] pairsByGroup = {};
    private long pairsSeen;
    private boolean combining;

    Combiner(Round round, Edge edge) {
        this.round = round;
        Stage.Windowing windowing = round.stamps();
        countsEachGroup = round.judges(edge);
        prefix = windowing == null ? 0 : KeyLayout.PREFIX;
        mayCombine = windowing == null || (!windowing.window().counts() && round.gate() == null);
        combining = mayCombine;
        groups = new Groups(round.stage(), 1);
        sections = new ByteWriter[round.shards() * round.sections()];
        Arrays.setAll(sections, section -> new ByteWriter());
        blocks = new int[sections.length][Math.min(Batch.ROWS, 2 * MOST_UNCOMBINED / sections.length)];
        blockSizes = new int[sections.length];
    }

    @Override
    public void add(Slices keys, Pairs pairs, Batch batch, Origins origins) {
        count(combining ? groups.combine(keys, pairs) : groups.append(keys, pairs));
        combining &= pairsSeen < TRIAL_PAIRS || groups.size() < MOSTLY_UNIQUE * pairsSeen;
        if (groups.size() >= (combining ? MOST_COMBINED : MOST_UNCOMBINED)) {
            flush();
        }
    }

    @Override
    public byte[][] finish(Message chunk) {
        flush();
        combining = mayCombine;
        byte[][] bodies = new byte[round.shards()][];
        for (int shard = 0; shard < bodies.length; shard++) {
            body.clear();
            for (int i = shard * round.sections(); i < (shard + 1) * round.sections(); i++) {
                body.writeSized(sections[i].array(), 0, sections[i].size());
                sections[i].clear();
            }
            // A shard that got no keys has only lengths of zero, and needs not even those.
            bodies[shard] = body.size() == round.sections() ? new byte[0] : body.toArray();
        }
        return bodies;
    }

    private void count(int[] groupOfPair) {
        if (groups.size() > pairsByGroup.length) {
            pairsByGroup = Arrays.copyOf(pairsByGroup, 2 * groups.size());
        }
        for (int group : groupOfPair) {
            pairsByGroup[group]++;
        }
        pairsSeen += groupOfPair.length;
    }

    private void flush() {
        for (int first = 0; first < groups.size(); first += Batch.ROWS) {
            deal(first, Math.min(first + Batch.ROWS, groups.size()));
        }
        for (int section = 0; section < sections.length; section++) {
            if (blockSizes[section] > 0) {
                writeBlock(section);
            }
        }
        Arrays.fill(pairsByGroup, 0, groups.size(), 0);
        pairsSeen = 0;
        groups.clear();
    }

    private void deal(int from, int to) {
        Keys keys = groups.keys();
        for (int group = from; group < to; group++) {
            int section = KeyHash.bucket(keys.bytes(), keys.start(group) + prefix, keys.end(group), sections.length);
            blocks[section][blockSizes[section]++] = group;
            if (blockSizes[section] == blocks[section].length) {
                writeBlock(section);
            }
        }
    }

    private void writeBlock(int section) {
        if (countsEachGroup) {
            sections[section].writeCount(blockSizes[section]);
            sections[section].writeLongs(pairsByGroup, blocks[section], blockSizes[section]);
        } else {
            long pairs = 0;
            for (int i = 0; i < blockSizes[section]; i++) {
                pairs += pairsByGroup[blocks[section][i]];
            }
            sections[section].writeCount(pairs);
        }
        groups.write(blocks[section], blockSizes[section], sections[section]);
        blockSizes[section] = 0;
    }
}
