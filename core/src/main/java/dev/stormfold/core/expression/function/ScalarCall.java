package dev.stormfold.core.expression.function;

import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.RowOperation;
import java.time.DateTimeException;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Scalar} over a batch. */
final class ScalarCall extends RowOperation {
    private final Scalar function;
    private final ZoneId zone;

    private ScalarCall(Type type, Scalar function, Expression[] arguments, ZoneId zone) {
        super(type, arguments);
        this.zone = zone;
        this.function = function;
    }

    static Expression of(Scalar function, Call call) {
        call.expect(function.parameters());
        String[] parameters =
                function.parameters().replace("[", "").replace("]", "").split(",", -1);
        Expression[] arguments = new Expression[call.size()];
        ZoneId zone = call.zone();
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = switch (parameters[i].strip()) {
                case "x", "y", "n", "places", "seconds", "year", "month", "day", "hour", "minute" -> call.number(i);
                case "time" -> call.time(i);
                default -> call.text(i);
            };
            zone = arguments[i].type().kind() == Type.Kind.TIMESTAMP
                    ? arguments[i].type().zone()
                    : zone;
        }
        // A reading of some other zone's clocks must not be moved again by the job's.
        Type type = function == DateFunction.TIMEZONE
                ? function.type()
                : function.type().in(call.zone());
        return new ScalarCall(type, function, arguments, zone);
    }

    @Override
    protected @Nullable Object apply(Object[] values) {
        Arguments arguments = new Arguments(function.name(), values, zone);
        try {
            return function.apply(arguments);
        } catch (ArithmeticException | DateTimeException e) {
            throw arguments.noAnswer("it is out of range");
        }
    }
}
