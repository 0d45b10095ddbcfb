package dev.stormfold.core.expression.function;

import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.RowOperation;
import java.time.DateTimeException;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Scalar} over a batch. */
final class ScalarCall extends RowOperation {
    private final Scalar function;

    private ScalarCall(Scalar function, Expression[] arguments) {
        super(function.type(), arguments);
        this.function = function;
    }

    static Expression of(Scalar function, Call call) {
        call.expect(function.parameters());
        String[] parameters =
                function.parameters().replace("[", "").replace("]", "").split(",", -1);
        Expression[] arguments = new Expression[call.size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = switch (parameters[i].strip()) {
                case "x", "y", "n", "places", "seconds", "year", "month", "day", "hour", "minute" -> call.number(i);
                case "time" -> call.time(i);
                default -> call.text(i);
            };
        }
        return new ScalarCall(function, arguments);
    }

    @Override
    protected @Nullable Object apply(Object[] values) {
        Arguments arguments = new Arguments(function.name(), values);
        try {
            return function.apply(arguments);
        } catch (ArithmeticException | DateTimeException e) {
            throw arguments.noAnswer("it is out of range");
        }
    }
}
