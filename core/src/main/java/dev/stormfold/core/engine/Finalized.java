package dev.stormfold.core.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Printer;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Fault;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.fold.Groups;
import dev.stormfold.core.fold.KeyLayout;
import dev.stormfold.core.key.Keys;
import dev.stormfold.core.plan.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Some groups after {@code having} and {@code finalize}.
 *
 * @param all a row for each group, with the faults of those that have no result
 * @param kept those that passed {@code having}
 * @param outputs the columns of {@code kept}
 * @param ranks what {@code top} goes by for {@code kept}, if they are being ranked
 */
record Finalized(
        Stage stage,
        Batch all,
        Batch kept,
        List<Column> outputs,
        @Nullable Column ranks) {
    static Finalized of(Stage stage, Groups groups, int[] some, boolean ranked) {
        Batch all = groups.finish(some);
        Batch kept = all;
        for (Expression condition : stage.having()) {
            kept = kept.where(condition);
        }
        Column ranks = ranked ? kept.get(requireNonNull(stage.top()).by()) : null;
        List<Column> outputs = new ArrayList<>();
        for (Stage.Result output : stage.outputs()) {
            outputs.add(kept.get(output.value()));
        }
        return new Finalized(stage, all, kept, outputs, ranks);
    }

    /** Which of the groups a kept row is. */
    int indexOf(int row) {
        return kept.rowIn(all, row);
    }

    /** Writes what a kept row sorts by under {@code top}: its window, its rank with the largest first, and its key. */
    void writeOrder(int row, Keys keys, int group, ByteWriter out) {
        Column values = requireNonNull(ranks);
        int key = keys.start(group) + (stage.windowing() == null ? 0 : KeyLayout.PREFIX);
        out.write(keys.bytes(), keys.start(group), key);
        out.writeByte(values.isNull(row) ? 1 : 0);
        int start = out.size();
        values.encode(row, out);
        // No encoding is the start of another, so flipping every bit reverses their order.
        for (int at = start; at < out.size(); at++) {
            out.array()[at] = (byte) ~out.array()[at];
        }
        out.write(keys.bytes(), key, keys.end(group));
    }

    /** Names a group by its window and key, as in {@code shop "north"}. */
    String describe(int index) {
        List<String> parts = new ArrayList<>();
        for (Field part : stage.identity()) {
            if (!part.name().isEmpty()) {
                ByteWriter text = new ByteWriter();
                Printer.print(part.type(), all.get(part), index, text);
                parts.add(part.name() + " " + Hints.quote(new String(text.toArray(), UTF_8)));
            }
        }
        return String.join(", ", parts);
    }

    /** A group is no row of the input, so a bounded job cannot set it aside. */
    void stopAtFault() {
        Map.Entry<Integer, Fault> first = all.faults().firstEntry();
        if (first != null) {
            String group = describe(first.getKey());
            Fault fault = first.getValue();
            String message = "cannot finalize the result" + (group.isEmpty() ? "" : " for " + group) + ": " + fault;
            throw fault.thrown() == null ? JobException.failed(message) : JobException.failed(message, fault.thrown());
        }
    }
}
