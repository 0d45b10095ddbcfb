package dev.stormfold.core.fold;

import dev.stormfold.core.plan.Stage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * What became of a shard's groups since the last revision. It is valid until more is added to them.
 *
 * @param changed those of the groups that may have a new result, or have closed
 * @param closed those that will never change again
 * @param gone the keys of groups that are no more. Some may never have been
 */
public record Revision(Groups groups, BitSet changed, BitSet closed, List<byte[]> gone) {
    /** An empty one, with groups of its own. */
    Revision(Stage stage) {
        this(new Groups(stage, 1), new BitSet(), new BitSet(), new ArrayList<>());
    }

    /** Adds a changed group with no values yet, and returns it. */
    int add(byte[] key, boolean isClosed) {
        int group = groups.append(key);
        changed.set(group);
        closed.set(group, isClosed);
        return group;
    }
}
