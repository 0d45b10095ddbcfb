package dev.stormfold.core.expression;

import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.Values;
import org.jspecify.annotations.Nullable;

/** The same value for every row. An untyped one, as quoted text and null are, takes the type that its use needs. */
public final class Literal implements Expression {
    private final Type type;
    private final @Nullable Object value;
    private transient volatile @Nullable Column oneRow;

    private Literal(Type type, @Nullable Object value) {
        this.type = type;
        this.value = value;
    }

    /** The value is of the class that {@link Values} has for the type. */
    public static Expression of(Type type, @Nullable Object value) {
        return new Literal(type, value instanceof String text ? TextColumn.normalize(text) : value);
    }

    /** Works out an operation on constants while planning, so that a bad constant is a fault of the job. */
    public static Expression fold(Expression expression, Place place) {
        if (!(expression instanceof Operation operation)) {
            return expression;
        }
        for (Expression operand : operation.operands) {
            if (!(operand instanceof Literal)) {
                return expression;
            }
        }
        Batch batch = new Batch(1);
        Object value = Values.get(expression.type(), batch.get(expression), 0);
        Fault fault = batch.faults().get(0);
        if (fault != null) {
            throw JobException.invalid(place, fault.cause());
        }
        return of(expression.type(), value);
    }

    @Override
    public Type type() {
        return type;
    }

    public @Nullable Object value() {
        return value;
    }

    Column oneRow() {
        Column column = oneRow;
        if (column == null) {
            column = Values.column(type, new Object[] {value});
            oneRow = column;
        }
        return column;
    }

    @Override
    public Column compute(Batch batch) {
        return oneRow().take(new int[batch.size()], batch.size());
    }
}
