package dev.stormfold.core.expression.function;

import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.ListColumn;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Operation;

/** The number of characters in text, or of elements in a list. */
final class Length extends Operation {
    Length(Expression textOrList) {
        super(Type.NUMBER, textOrList);
    }

    @Override
    public Column compute(Batch batch) {
        Column values = batch.get(operands[0]);
        NumberColumn lengths = new NumberColumn(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            if (!values.isNull(row)) {
                lengths.set(row, length(values, row), 0);
            }
        }
        return lengths;
    }

    private static int length(Column values, int row) {
        if (values instanceof ListColumn lists) {
            return lists.end(row) - lists.start(row);
        }
        TextColumn text = (TextColumn) values;
        int length = 0;
        for (int at = text.start(row); at < text.end(row); at++) {
            length += Unicode.startsCharacter(text.bytes()[at]) ? 1 : 0;
        }
        return length;
    }
}
