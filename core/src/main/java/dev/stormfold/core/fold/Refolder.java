package dev.stormfold.core.fold;

import static java.util.Objects.requireNonNull;

import dev.stormfold.core.bytes.Blob;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.bytes.Records;
import dev.stormfold.core.key.Keys;
import dev.stormfold.core.key.Slices;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.core.window.Grid;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The groups of a following stage whose input rows may be corrected. No value can be taken out of a minimum or a sketch,
 * so it keeps what each row gave, and folds a group anew when any of that changes.
 */
public final class Refolder implements Folder {
    private final Stage stage;
    private final @Nullable PaneFolder windows;
    private final @Nullable Grid grid;

    private final Map<Blob, Bag> bags = new HashMap<>();
    private final Map<Blob, Bag.Share> byRow = new HashMap<>();
    private final Set<Bag> changed = new LinkedHashSet<>();

    /** With windows, the bags by the last window that their pane is in. */
    private final NavigableMap<Long, Set<Bag>> expiring = new TreeMap<>();

    public Refolder(Stage stage) {
        this.stage = stage;
        Stage.Windowing windowing = stage.windowing();
        windows = windowing == null
                ? null
                : new PaneFolder(stage, windowing, !windowing.window().finalOnly());
        grid = windowing == null ? null : new Grid(windowing.window(), windowing.carried());
        if (hasGroupOfAll()) {
            changed.add(bag(new byte[0]));
        }
    }

    private boolean hasGroupOfAll() {
        return windows == null && stage.keys().isEmpty();
    }

    /** Takes back all that a row gave. */
    public void retract(byte[] row) {
        for (Bag.Share share = byRow.remove(new Blob(row)); share != null; share = share.next) {
            // The bag of a closed window has let go of its shares.
            if (!share.bag.shares.isEmpty()) {
                share.bag.remove(share);
                changed.add(share.bag);
            }
        }
    }

    /** Adds what a row gives to a group. With no row, it can never be taken back. */
    public void add(byte[] row, byte[] key, byte[] state) {
        Bag bag = bag(key);
        changed.add(bag);
        if (row.length == 0) {
            bag.settled.add(state);
        } else {
            Bag.Share share = new Bag.Share(new Blob(row), bag, state);
            share.next = byRow.put(share.row, share);
            bag.add(share);
        }
    }

    /** Rows straight from a source, when it is united with an earlier stage. */
    @Override
    public void add(int section, Block block) {
        Tallies tallies = block.toTallies(stage);
        Slices keys = block.keys();
        for (int i = 0; i < block.size(); i++) {
            add(new byte[0], Arrays.copyOfRange(keys.bytes(), keys.starts()[i], keys.ends()[i]), tallies.state(i));
        }
    }

    private Bag bag(byte[] key) {
        return bags.computeIfAbsent(new Blob(key), blob -> {
            Bag bag = new Bag(blob);
            if (grid != null) {
                expiringWith(bag, grid).add(bag);
            }
            return bag;
        });
    }

    private Set<Bag> expiringWith(Bag bag, Grid panes) {
        return expiring.computeIfAbsent(panes.last(KeyLayout.first(bag.key.bytes(), 0)), any -> new HashSet<>());
    }

    @Override
    public int size() {
        return bags.size();
    }

    @Override
    public Revision revise(long open) {
        Revision revision = new Revision(stage);
        for (Bag bag : changed) {
            if (bag.isEmpty() && !hasGroupOfAll()) {
                bags.remove(bag.key);
                revision.gone().add(bag.key.bytes());
            } else {
                bag.refold(stage, revision.groups().tallies(), revision.add(bag.key.bytes(), false));
            }
        }
        changed.clear();
        return windows == null ? revision : throughWindows(windows, revision, open);
    }

    /** With windows, the groups are panes. */
    private Revision throughWindows(PaneFolder folder, Revision panes, long open) {
        panes.gone().forEach(folder::remove);
        Keys keys = panes.groups().keys();
        int[] all = IntStream.range(0, keys.size()).toArray();
        for (int pane : all) {
            folder.remove(keys.copy(pane));
        }
        ByteWriter block = new ByteWriter();
        panes.groups().write(all, all.length, block);
        folder.add(0, Block.read(new ByteReader(block.array())));
        Map<Long, Set<Bag>> closed = expiring.headMap(open);
        closed.values().forEach(some -> some.forEach(this::forget));
        closed.clear();
        return folder.revise(open);
    }

    private void forget(Bag bag) {
        bags.remove(bag.key, bag);
        // A row has one time, so all its shares are of one pane.
        bag.shares.forEach(share -> byRow.remove(share.row));
        bag.shares.clear();
    }

    @Override
    public void touchAll() {
        changed.addAll(bags.values());
    }

    @Override
    public void save(List<byte[]> records) {
        Records.write(
                windows == null ? List.<Long>of() : List.of(windows.open()),
                (open, out) -> out.writeSigned(open),
                records);
        Records.write(
                bags.values(),
                (bag, out) -> {
                    out.writeSized(bag.key.bytes());
                    out.writeCount(bag.settled.size() + bag.shares.size());
                    bag.settled.forEach(state -> writeShare(new byte[0], state, out));
                    bag.shares.forEach(share -> writeShare(share.row.bytes(), share.state, out));
                },
                records);
    }

    private static void writeShare(byte[] row, byte[] state, ByteWriter out) {
        out.writeSized(row);
        out.writeSized(state);
    }

    /** Every bag counts as changed, which is how the panes of windows come back. */
    @Override
    public void restore(Iterator<byte[]> records) {
        Records.untilEnd(records, in -> requireNonNull(windows).startAt(in.readSigned()));
        Records.untilEnd(records, in -> {
            byte[] key = in.readSized();
            for (int count = in.readSize(); count > 0; count--) {
                add(in.readSized(), key, in.readSized());
            }
        });
    }
}
