package dev.stormfold.core.expression.function;

import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Comparison;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Operation;
import dev.stormfold.core.expression.Types;

/** The greatest or the least of some values, leaving out nulls. */
final class Extreme extends Operation {
    private final int sign;

    private Extreme(Type type, Expression[] values, boolean greatest) {
        super(type, values);
        this.sign = greatest ? 1 : -1;
    }

    static Expression of(Call call, boolean greatest) {
        Type type = Types.ordered(call.arguments(), call.zone(), call.place());
        return new Extreme(type, Comparison.comparable(type, call.arguments(), call.place()), greatest);
    }

    @Override
    public Column compute(Batch batch) {
        Column[] columns = columns(batch);
        Column.Builder result = Column.builder(type(), batch.size());
        for (int row = 0; row < batch.size(); row++) {
            int best = 0;
            for (int i = 1; i < columns.length; i++) {
                best = beats(columns[i], row & mask(i), columns[best], row & mask(best)) ? i : best;
            }
            result.add(columns[best], row & mask(best));
        }
        return result.build();
    }

    private boolean beats(Column a, int i, Column b, int j) {
        if (a.isNull(i) || b.isNull(j)) {
            return b.isNull(j);
        }
        int order = a instanceof TextColumn text
                ? text.compare(i, (TextColumn) b, j)
                : ((NumberColumn) a).compare(i, (NumberColumn) b, j);
        return sign * Integer.signum(order) > 0;
    }
}
