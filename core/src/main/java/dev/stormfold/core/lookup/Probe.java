package dev.stormfold.core.lookup;

import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Operation;
import java.util.ArrayList;
import java.util.List;

/** The number of the table's row that has each row's key, or null. */
final class Probe extends Operation {
    private final Lookup lookup;

    Probe(Lookup lookup, Expression[] key) {
        super(Type.NUMBER, key);
        this.lookup = lookup;
    }

    @Override
    public Column compute(Batch batch) {
        List<Column> key = new ArrayList<>();
        for (Expression part : operands) {
            key.add(batch.get(part));
        }
        int[] found = lookup.table().find(key, batch.size());
        NumberColumn rows = new NumberColumn(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            if (found[row] >= 0) {
                rows.set(row, found[row], 0);
            }
        }
        return rows;
    }
}
