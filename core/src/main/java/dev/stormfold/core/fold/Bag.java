package dev.stormfold.core.fold;

import dev.stormfold.core.bytes.Blob;
import dev.stormfold.core.plan.Stage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the rows of an earlier stage gave to one group, each kept apart so that it can be taken back.
 *
 * <p>A large bag remembers the merge of each bundle of its shares, so a change costs one bundle and a pass over those.
 */
final class Bag {
    private static final int BUNDLE = 64;

    final Blob key;
    final List<Share> shares = new ArrayList<>(1);

    /** The states of rows that will never be taken back. They are merged into one at each refold. */
    final List<byte[]> settled = new ArrayList<>(0);

    private final List<byte @Nullable []> bundles = new ArrayList<>(0);

    /** What one row gave to one bag. */
    static final class Share {
        final Blob row;
        final Bag bag;
        final byte[] state;
        int index;

        /** Another share of the same row. */
        @Nullable
        Share next;

        Share(Blob row, Bag bag, byte[] state) {
            this.row = row;
            this.bag = bag;
            this.state = state;
        }
    }

    Bag(Blob key) {
        this.key = key;
    }

    boolean isEmpty() {
        return shares.isEmpty() && settled.isEmpty();
    }

    void add(Share share) {
        share.index = shares.size();
        shares.add(share);
        forgetBundleOf(share.index);
    }

    void remove(Share share) {
        Share last = shares.remove(shares.size() - 1);
        forgetBundleOf(last.index);
        forgetBundleOf(share.index);
        if (share.index < shares.size()) {
            last.index = share.index;
            shares.set(share.index, last);
        }
    }

    private void forgetBundleOf(int index) {
        if (index / BUNDLE < bundles.size()) {
            bundles.set(index / BUNDLE, null);
        }
    }

    /** Merges all that it holds into a slot. */
    void refold(Stage stage, Tallies into, int slot) {
        if (settled.size() > 1) {
            byte[] all = merge(stage, settled);
            settled.clear();
            settled.add(all);
        }
        settled.forEach(state -> into.merge(slot, state));
        int whole = shares.size() / BUNDLE;
        for (int bundle = 0; bundle < whole; bundle++) {
            if (bundle == bundles.size()) {
                bundles.add(null);
            }
            byte[] state = bundles.get(bundle);
            if (state == null) {
                List<Share> some = shares.subList(bundle * BUNDLE, (bundle + 1) * BUNDLE);
                state = merge(stage, some.stream().map(share -> share.state).toList());
                bundles.set(bundle, state);
            }
            into.merge(slot, state);
        }
        shares.subList(whole * BUNDLE, shares.size()).forEach(share -> into.merge(slot, share.state));
    }

    private static byte[] merge(Stage stage, List<byte[]> states) {
        Tallies one = new Tallies(stage);
        int slot = one.add();
        states.forEach(state -> one.merge(slot, state));
        return one.state(slot);
    }
}
