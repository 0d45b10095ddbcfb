package dev.stormfold.core.engine;

import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.fold.KeyLayout;
import dev.stormfold.core.fold.Revision;
import dev.stormfold.core.input.Origin;
import dev.stormfold.core.key.Keys;
import dev.stormfold.core.lane.Message;
import dev.stormfold.core.output.Change;
import dev.stormfold.core.output.Rejects;
import dev.stormfold.core.output.RowFormat;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.core.run.Counts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a revision into pages of changes: the rows that differ from what was published, those that close, and those that go. */
final class Reviser {
    private static final byte[] NO_ORDER = {};

    private final Round round;
    private final Stage stage;
    private final RowFormat format;
    private final int pageBytes;
    private final KeyLayout layout;
    private final Published published;
    private final @Nullable Ranking ranking;
    private boolean started;

    // The refresh in hand.
    private final List<byte[]> pages = new ArrayList<>();
    private final ByteWriter page = new ByteWriter();
    private final ByteWriter scratch = new ByteWriter();
    private long moreRows;

    Reviser(Round round, RowFormat format, int pageBytes) {
        this.round = round;
        this.format = format;
        this.pageBytes = pageBytes;
        stage = round.stage();
        published = new Published(round.sendsFormerRows());
        layout = new KeyLayout(stage);
        ranking = stage.top() == null ? null : new Ranking(stage, stage.top());
    }

    /** A ranking is not saved, so each process must first show it every group. */
    boolean needsEveryGroup() {
        return ranking != null && !started;
    }

    /** Returns at least one body. */
    List<byte[]> pages(Revision revision, Ledger ledger) {
        if (ranking != null && !started) {
            published.forEachId(ranking::wasShown);
        }
        started = true;
        Ranking.Receiver receiver = ranking == null ? this::publish : ranking::put;
        revision.gone().forEach(id -> receiver.accept(id, NO_ORDER, null, false));
        int[] changed = revision.changed().stream().toArray();
        for (int first = 0; first < changed.length; first += Batch.ROWS) {
            int[] some = Arrays.copyOfRange(changed, first, Math.min(first + Batch.ROWS, changed.length));
            finish(revision, some, receiver, ledger);
        }
        if (ranking != null) {
            ranking.show(this::publish);
        }
        ledger.count(round.index(), Counts.ofReduce(0, 0, moreRows));
        moreRows = 0;
        endPage();
        List<byte[]> bodies = List.copyOf(pages);
        pages.clear();
        return bodies;
    }

    private void finish(Revision revision, int[] some, Ranking.Receiver receiver, Ledger ledger) {
        Keys keys = revision.groups().keys();
        Finalized rows = Finalized.of(stage, revision.groups(), some, ranking != null);
        for (int index = 0, kept = 0; index < some.length; index++) {
            byte[] order = NO_ORDER;
            byte[] row = null;
            boolean isKept = kept < rows.kept().size() && rows.indexOf(kept) == index;
            if (isKept && !rows.all().isRejected(index)) {
                scratch.clear();
                format.writeRow(rows.outputs(), kept, scratch);
                row = scratch.toArray();
                if (ranking != null) {
                    scratch.clear();
                    rows.writeOrder(kept, keys, some[index], scratch);
                    order = scratch.toArray();
                }
            }
            kept += isKept ? 1 : 0;
            receiver.accept(
                    keys.copy(some[index]), order, row, revision.closed().get(some[index]));
        }
        // To stop at a group that has no result would be to stop at it again on every start.
        rows.all().faults().forEach((index, fault) -> {
            ByteWriter bad = new ByteWriter();
            Rejects.write(
                    new Origin("the result of stage " + (round.index() + 1), Origin.NO_LINE, rows.describe(index)),
                    fault,
                    bad);
            ledger.rejects().add(Rejects.Block.of(round.index(), keys.copy(some[index]), bad));
        });
    }

    private void publish(byte[] id, byte[] order, byte @Nullable [] row, boolean closed) {
        long hash = row == null ? Published.NONE : Published.hashOf(order, row);
        byte[] former = published.row(id);
        long before = published.put(id, closed ? Published.NONE : hash, row);
        if (hash != before || (closed && row != null)) {
            Change change =
                    new Change(id, order, row == null ? keysOnly(id) : row, row == null, hash != before, closed);
            if (former != null) {
                ChangeRows.writeFormer(id, former, page);
            }
            ChangeRows.write(change, before != Published.NONE && former == null, page);
            moreRows += row == null ? -1 : before == Published.NONE ? 1 : 0;
            if (page.size() >= pageBytes) {
                endPage();
            }
        }
    }

    private byte[] keysOnly(byte[] id) {
        Batch key = layout.decode(id);
        List<Field> identity = stage.identity();
        ByteWriter row = new ByteWriter();
        for (Stage.Result output : stage.outputs()) {
            if (output.value() instanceof Field field && identity.contains(field)) {
                key.get(field).encode(0, row);
            } else {
                row.writeByte(Column.NULL);
            }
        }
        return row.toArray();
    }

    private void endPage() {
        pages.add(page.toArray());
        page.clear();
    }

    /** Takes a page from the log. */
    void replay(Message saved) {
        for (Change change : ChangeRows.read(saved.body())) {
            boolean stays = !change.deleted() && !change.closed();
            published.put(
                    change.id(), stays ? Published.hashOf(change.order(), change.row()) : Published.NONE, change.row());
        }
    }

    void save(List<byte[]> records) {
        published.save(records);
    }

    void restore(Iterator<byte[]> records) {
        published.restore(records);
    }
}
