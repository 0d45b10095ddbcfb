package dev.stormfold.core.expression.function;

import dev.stormfold.core.Hints;
import dev.stormfold.core.Place;
import dev.stormfold.core.expression.Choice;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Rounding;
import java.math.RoundingMode;
import java.util.List;

/** The functions, by name. */
public final class Functions {
    private static final List<String> NAMES = List.of("round", "lower", "upper", "words", "coalesce", "if");

    private Functions() {}

    public static List<String> names() {
        return NAMES;
    }

    public static boolean exists(String name) {
        return NAMES.contains(name);
    }

    /** The function must exist. */
    public static Expression call(String name, List<Expression> arguments, Place place) {
        Call call = new Call(name, arguments, place);
        return switch (name) {
            case "round" ->
                Rounding.of(
                        call.expect("x, [places]").number(0),
                        call.size() == 1 ? 0 : Integer.parseInt(call.constant(1, "places")),
                        RoundingMode.HALF_UP);
            case "lower" -> new LetterCase(call.expect("text").text(0), LetterCase.Mode.LOWER, false);
            case "upper" -> new LetterCase(call.expect("text").text(0), LetterCase.Mode.UPPER, false);
            case "words" -> new Words(call.expect("text").text(0));
            case "coalesce" -> Choice.of(List.of(), call.expect("x, ...").arguments(), place);
            case "if" ->
                Operators.apply("case when", call.expect("condition, a, b").arguments(), place);
            default -> throw call.refuse("no function " + Hints.quote(name));
        };
    }
}
