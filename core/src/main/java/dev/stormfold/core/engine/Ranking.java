package dev.stormfold.core.engine;

import dev.stormfold.core.bytes.Blob;
import dev.stormfold.core.fold.KeyLayout;
import dev.stormfold.core.plan.Stage;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@code top} in a following job. It holds the row of every group, since any may rise when another falls. */
final class Ranking {
    private final int rows;
    private final int windowBytes;
    private final Map<Blob, Board> boards = new HashMap<>();
    private final Map<Blob, Board> touched = new LinkedHashMap<>();

    /** Takes the row that a group now has, or null for none. */
    interface Receiver {
        void accept(byte[] id, byte[] order, byte @Nullable [] row, boolean closed);
    }

    private record Entry(Blob id, Blob order, byte[] row) {}

    /** The groups of one window. */
    private static final class Board {
        final Map<Blob, Entry> byId = new HashMap<>();
        final NavigableMap<Blob, Entry> byOrder = new TreeMap<>();
        Set<Blob> shown = new LinkedHashSet<>();
        boolean closed;
    }

    Ranking(Stage stage, Stage.Top top) {
        rows = top.rows();
        windowBytes = stage.windowing() == null ? 0 : KeyLayout.PREFIX;
    }

    /** Tells it of a row that an earlier process published. */
    void wasShown(byte[] id) {
        boardOf(id).shown.add(new Blob(id));
    }

    /** As a {@link Receiver}. */
    void put(byte[] id, byte[] order, byte @Nullable [] row, boolean closed) {
        Board board = boardOf(id);
        board.closed |= closed;
        Entry entry = row == null ? null : new Entry(new Blob(id), new Blob(order), row);
        Entry before = entry == null ? board.byId.remove(new Blob(id)) : board.byId.put(entry.id(), entry);
        if (before != null) {
            board.byOrder.remove(before.order());
        }
        if (entry != null) {
            board.byOrder.put(entry.order(), entry);
        }
    }

    private Board boardOf(byte[] id) {
        Blob window = Blob.copyOf(id, 0, windowBytes);
        return touched.computeIfAbsent(window, any -> boards.computeIfAbsent(window, none -> new Board()));
    }

    /** Gives the first rows of each window that was touched, and tells of those that have left. */
    void show(Receiver receiver) {
        touched.forEach((window, board) -> {
            Set<Blob> left = board.shown;
            board.shown = new LinkedHashSet<>();
            for (Iterator<Entry> next = board.byOrder.values().iterator();
                    next.hasNext() && board.shown.size() < rows; ) {
                Entry entry = next.next();
                left.remove(entry.id());
                board.shown.add(entry.id());
                receiver.accept(entry.id().bytes(), entry.order().bytes(), entry.row(), board.closed);
            }
            left.forEach(id -> receiver.accept(id.bytes(), new byte[0], null, board.closed));
            if (board.closed || board.byId.isEmpty()) {
                boards.remove(window);
            }
        });
        touched.clear();
    }
}
