package dev.stormfold.core.expression.function;

import dev.stormfold.core.column.NumberText;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Arithmetic;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Functions of numbers. Those with no exact answer use {@link StrictMath}, whose bits are the same on every JVM, and keep
 * the 15 digits that a double is sure of.
 */
enum NumberFunction implements Scalar {
    ABS("x"),
    SIGN("x"),
    /** For places that vary by row, as {@link #TRUNC} is. */
    ROUND("x, places"),
    TRUNC("x, places"),
    ROUND_EVEN("x, places"),
    POWER("x, y"),
    SQRT("x"),
    CBRT("x"),
    EXP("x"),
    LN("x"),
    LOG("x, [y]"),
    LOG10("x"),
    LOG2("x"),
    PI(""),
    SIN("x"),
    COS("x"),
    TAN("x"),
    ASIN("x"),
    ACOS("x"),
    ATAN("x"),
    ATAN2("y, x"),
    DEGREES("x"),
    RADIANS("x");

    private static final MathContext SURE_DIGITS = new MathContext(15, RoundingMode.HALF_UP);

    private final String parameters;

    NumberFunction(String parameters) {
        this.parameters = parameters;
    }

    @Override
    public String parameters() {
        return parameters;
    }

    @Override
    public Type type() {
        return Type.NUMBER;
    }

    @Override
    public @Nullable Object apply(Arguments a) {
        return switch (this) {
            case ABS -> a.number(0).abs();
            case SIGN -> BigDecimal.valueOf(a.number(0).signum());
            case ROUND -> round(a, RoundingMode.HALF_UP);
            case TRUNC -> round(a, RoundingMode.DOWN);
            case ROUND_EVEN -> round(a, RoundingMode.HALF_EVEN);
            default -> this == POWER && Arguments.isWhole(a.number(1)) ? wholePower(a) : approximate(a);
        };
    }

    private static BigDecimal round(Arguments a, RoundingMode mode) {
        if (Math.abs(a.count(1)) > NumberText.LIMIT) {
            throw a.noAnswer("the most places are " + NumberText.LIMIT);
        }
        return a.number(0).setScale(a.count(1), mode);
    }

    /** Exact where that is short enough, and otherwise to 34 digits. */
    private static @Nullable BigDecimal wholePower(Arguments a) {
        BigDecimal base = a.number(0);
        int exponent = a.count(1);
        if (exponent < 0 && base.signum() == 0) {
            return null;
        }
        long digits = (long) Math.max(base.precision(), base.scale()) * Math.abs(exponent);
        BigDecimal power = exponent >= 0 && digits <= Arithmetic.MOST_DIGITS
                ? base.pow(exponent)
                : base.round(new MathContext(50)).pow(exponent, Arithmetic.DIGITS);
        if (Arithmetic.isTooLong(power)) {
            throw a.noAnswer("it has more than " + Arithmetic.MOST_DIGITS + " digits");
        }
        return power;
    }

    private BigDecimal approximate(Arguments a) {
        double x = real(a, 0);
        double y = real(a, 1);
        double result = switch (this) {
            case POWER -> StrictMath.pow(x, y);
            case SQRT -> StrictMath.sqrt(x);
            case CBRT -> StrictMath.cbrt(x);
            case EXP -> StrictMath.exp(x);
            case LN -> StrictMath.log(x);
            case LOG -> a.has(1) && x != 0 ? StrictMath.log10(y) / StrictMath.log10(x) : StrictMath.log10(x);
            case LOG10 -> StrictMath.log10(x);
            case LOG2 -> StrictMath.log(x) / StrictMath.log(2);
            case PI -> StrictMath.PI;
            case SIN -> StrictMath.sin(x);
            case COS -> StrictMath.cos(x);
            case TAN -> StrictMath.tan(x);
            case ASIN -> StrictMath.asin(x);
            case ACOS -> StrictMath.acos(x);
            case ATAN -> StrictMath.atan(x);
            case ATAN2 -> StrictMath.atan2(x, y);
            case DEGREES -> x * (180 / StrictMath.PI);
            case RADIANS -> x * (StrictMath.PI / 180);
            case ABS, SIGN, ROUND, TRUNC, ROUND_EVEN -> throw new IllegalStateException(this + " is exact");
        };
        if (!Double.isFinite(result)) {
            throw a.noAnswer(Double.isNaN(result) ? "it is not a real number" : "it is infinite or too large");
        }
        return new BigDecimal(result, SURE_DIGITS).stripTrailingZeros();
    }

    private static double real(Arguments a, int index) {
        double value = a.has(index) ? a.number(index).doubleValue() : 1;
        if (Double.isInfinite(value)
                || (Math.abs(value) < Double.MIN_NORMAL && a.number(index).signum() != 0)) {
            throw a.noAnswer("an argument is not between 1e-307 and 1e308 in size");
        }
        return value;
    }
}
