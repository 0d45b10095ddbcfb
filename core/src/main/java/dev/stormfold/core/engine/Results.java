package dev.stormfold.core.engine;

import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.fold.Groups;
import dev.stormfold.core.fold.KeyLayout;
import dev.stormfold.core.key.KeySort;
import dev.stormfold.core.key.Keys;
import dev.stormfold.core.output.RowFormat;
import dev.stormfold.core.plan.Stage;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The rows of a shard whose input has ended, in output order. They are finalized only as pages are asked for. */
final class Results {
    private final Stage stage;
    private final Groups groups;
    private final RowFormat format;
    private final ByteWriter page = new ByteWriter();
    private final ByteWriter row = new ByteWriter();

    // What rows sort by: their keys, or under `top` their ranks. Entry i of the other two belongs to output row i.
    private final Keys orders;
    private final int[] orderOfRow;
    private final int[] groupOfRow;
    private int done;
    private long written;

    Results(Stage stage, Groups groups, RowFormat format) {
        this.stage = stage;
        this.groups = groups;
        this.format = format;
        Stage.Top top = stage.top();
        if (top == null) {
            orders = groups.keys();
            orderOfRow = KeySort.sorted(orders);
            groupOfRow = orderOfRow;
        } else {
            orders = new Keys(groups.size());
            int[] ranked = rank();
            orderOfRow = firstOfEachWindow(KeySort.sorted(orders), top.rows());
            groupOfRow = Arrays.stream(orderOfRow).map(order -> ranked[order]).toArray();
        }
    }

    boolean isAtStart() {
        return done == 0;
    }

    boolean isDone() {
        return done == groupOfRow.length;
    }

    void rewind() {
        done = 0;
        written = 0;
    }

    int groups() {
        return groups.size();
    }

    long written() {
        return written;
    }

    /** The body of the next page, of about this size. */
    byte[] nextPage(int bytes) {
        page.clear();
        while (!isDone() && page.size() < bytes) {
            writeRows(Math.min(Batch.ROWS, bytes));
        }
        return page.toArray();
    }

    /** The body of the next page, which has the rows of this many groups. */
    byte[] nextGroups(int count) {
        page.clear();
        for (int left = count; left > 0 && !isDone(); left -= Batch.ROWS) {
            writeRows(Math.min(Batch.ROWS, left));
        }
        return page.toArray();
    }

    private void writeRows(int count) {
        int end = Math.min(done + count, groupOfRow.length);
        Finalized rows = Finalized.of(stage, groups, Arrays.copyOfRange(groupOfRow, done, end), false);
        rows.stopAtFault();
        for (int i = 0; i < rows.kept().size(); i++) {
            int order = orderOfRow[done + rows.indexOf(i)];
            long guarded = format.guarded();
            row.clear();
            format.writeRow(rows.outputs(), i, row);
            PageRows.write(
                    orders.bytes(), orders.start(order), orders.end(order), format.guarded() - guarded, row, page);
        }
        written += rows.kept().size();
        done = end;
    }

    /** Adds a rank to {@link #orders} for each group that passes {@code having}, and returns the group of each rank. */
    private int[] rank() {
        int[] ranked = new int[groups.size()];
        for (int first = 0; first < groups.size(); first += Batch.ROWS) {
            int[] some = IntStream.range(first, Math.min(first + Batch.ROWS, groups.size()))
                    .toArray();
            Finalized rows = Finalized.of(stage, groups, some, true);
            // Which groups reach a page depends on the shards, and whether the job fails must not.
            rows.stopAtFault();
            for (int i = 0; i < rows.kept().size(); i++) {
                int group = some[rows.indexOf(i)];
                rows.writeOrder(i, groups.keys(), group, orders.next());
                ranked[orders.endKey()] = group;
            }
        }
        return ranked;
    }

    private int[] firstOfEachWindow(int[] sorted, int most) {
        int count = 0;
        long window = 0;
        long inWindow = 0;
        for (int order : sorted) {
            long start = stage.windowing() == null ? 0 : KeyLayout.first(orders.bytes(), orders.start(order));
            inWindow = start == window ? inWindow + 1 : 1;
            window = start;
            if (inWindow <= most) {
                sorted[count++] = order;
            }
        }
        return Arrays.copyOf(sorted, count);
    }
}
