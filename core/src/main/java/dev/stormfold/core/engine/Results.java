package dev.stormfold.core.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Printer;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Fault;
import dev.stormfold.core.key.KeySort;
import dev.stormfold.core.key.Keys;
import dev.stormfold.core.output.RowFormat;
import dev.stormfold.core.plan.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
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
            int[] ranked = rank(top.by());
            orderOfRow = Arrays.copyOf(KeySort.sorted(orders), Math.min(top.rows(), orders.size()));
            groupOfRow = Arrays.stream(orderOfRow).map(order -> ranked[order]).toArray();
        }
    }

    boolean isDone() {
        return done == groupOfRow.length;
    }

    /** The body of the next page. */
    byte[] nextPage(int bytes) {
        page.clear();
        while (!isDone() && page.size() < bytes) {
            int end = Math.min(done + Math.min(Batch.ROWS, bytes), groupOfRow.length);
            Batch all = groups.finish(Arrays.copyOfRange(groupOfRow, done, end));
            Batch kept = having(all);
            List<Column> columns = outputs(kept);
            stopAtFault(all);
            writeRows(columns, all, kept);
            done = end;
        }
        return page.toArray();
    }

    private void writeRows(List<Column> columns, Batch all, Batch kept) {
        for (int i = 0; i < kept.size(); i++) {
            int order = orderOfRow[done + kept.rowIn(all, i)];
            long guarded = format.guarded();
            row.clear();
            format.writeRow(columns, i, row);
            PageRows.write(
                    orders.bytes(), orders.start(order), orders.end(order), format.guarded() - guarded, row, page);
        }
    }

    private List<Column> outputs(Batch kept) {
        List<Column> columns = new ArrayList<>();
        for (Stage.Result output : stage.outputs()) {
            columns.add(kept.get(output.value()));
        }
        return columns;
    }

    /** Adds a rank to {@link #orders} for each group that passes {@code having}, and returns the group of each rank. */
    private int[] rank(Expression by) {
        int[] ranked = new int[groups.size()];
        Keys keys = groups.keys();
        for (int first = 0; first < groups.size(); first += Batch.ROWS) {
            int[] some = IntStream.range(first, Math.min(first + Batch.ROWS, groups.size()))
                    .toArray();
            Batch all = groups.finish(some);
            Batch kept = having(all);
            Column values = kept.get(by);
            // Which groups reach a page depends on the shards, and whether the job fails must not.
            outputs(kept);
            stopAtFault(all);
            for (int i = 0; i < kept.size(); i++) {
                int group = some[kept.rowIn(all, i)];
                writeLargestFirst(values, i, orders.next());
                ranked[orders.add(keys.bytes(), keys.start(group), keys.end(group))] = group;
            }
        }
        return ranked;
    }

    /** No encoding is the start of another, so flipping every bit reverses their order. */
    private static void writeLargestFirst(Column values, int row, ByteWriter out) {
        out.writeByte(values.isNull(row) ? 1 : 0);
        int start = out.size();
        values.encode(row, out);
        for (int at = start; at < out.size(); at++) {
            out.array()[at] = (byte) ~out.array()[at];
        }
    }

    private Batch having(Batch all) {
        Batch kept = all;
        for (Expression condition : stage.having()) {
            kept = kept.where(condition);
        }
        return kept;
    }

    /** A group is no row of the input, so it cannot be set aside. */
    private void stopAtFault(Batch all) {
        Map.Entry<Integer, Fault> first = all.faults().firstEntry();
        if (first == null) {
            return;
        }
        StringBuilder message = new StringBuilder("cannot finalize the result");
        String joint = " for ";
        for (Stage.Key key : stage.keys()) {
            if (key.field().name().isEmpty()) {
                // It is there only for the order of a Java key.
                continue;
            }
            ByteWriter text = new ByteWriter();
            Printer.print(key.field().type(), all.get(key.field()), first.getKey(), text);
            message.append(joint).append(key.field().name()).append(' ');
            message.append(Hints.quote(new String(text.toArray(), UTF_8)));
            joint = ", ";
        }
        Fault fault = first.getValue();
        message.append(": ").append(fault);
        throw fault.thrown() == null
                ? JobException.failed(message.toString())
                : JobException.failed(message.toString(), fault.thrown());
    }
}
