package dev.stormfold.topologies.binding;

import dev.stormfold.core.Hints;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.column.NumberText;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.BadValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;

/** Converts between exact decimals and Java's numbers. What does not fit is a {@link BadValue}. */
final class Numbers {
    private Numbers() {}

    /** A whole number from {@code -max - 1} to {@code max}. */
    static long whole(NumberColumn numbers, int row, long max, String javaType) {
        long value = numbers.digits(row);
        boolean fits = numbers.isCompact(row) && numbers.scale(row) == 0;
        if (!fits) {
            BigInteger whole = whole(numbers.decimal(row), javaType);
            value = whole.longValue();
            fits = whole.bitLength() < Long.SIZE;
        }
        if (!fits || value > max || value < -max - 1) {
            throw tooLarge(numbers.decimal(row), javaType);
        }
        return value;
    }

    static BigInteger whole(BigDecimal value, String javaType) {
        try {
            return value.toBigIntegerExact();
        } catch (ArithmeticException e) {
            throw new BadValue(quote(value) + " is not whole, as " + javaType + " must be; declare a BigDecimal");
        }
    }

    static float nearestFloat(BigDecimal value) {
        float nearest = value.floatValue();
        if (Float.isInfinite(nearest)) {
            throw tooLarge(value, "a float");
        }
        return nearest;
    }

    static double nearestDouble(BigDecimal value) {
        double nearest = value.doubleValue();
        if (Double.isInfinite(nearest)) {
            throw tooLarge(value, "a double");
        }
        return nearest;
    }

    /** A column's scales depend on the order of its rows, so a user's code sees only the one that would print. */
    static BigDecimal shortest(NumberColumn numbers, int row, int places) {
        if (places > 0 || !numbers.isCompact(row)) {
            return (BigDecimal) Objects.requireNonNull(Values.get(Type.number(places), numbers, row));
        }
        long digits = numbers.digits(row);
        int scale = numbers.scale(row);
        for (; scale > 0 && digits % 10 == 0; scale--) {
            digits /= 10;
        }
        return BigDecimal.valueOf(digits, scale);
    }

    /** A float or a double counts as the decimal that Java prints for it. */
    static void set(NumberColumn numbers, int row, Number value) {
        if (value instanceof BigDecimal decimal) {
            if (Math.abs((long) decimal.scale()) > NumberText.LIMIT) {
                throw new BadValue(
                        "a BigDecimal has a scale of " + decimal.scale() + "; keep it within " + NumberText.LIMIT);
            }
            numbers.set(row, decimal);
        } else if (isPrimitiveWhole(value) && value.longValue() != NumberColumn.OVERFLOW) {
            numbers.set(row, value.longValue(), 0);
        } else {
            try {
                numbers.set(row, new BigDecimal(value.toString()));
            } catch (NumberFormatException e) {
                throw new BadValue(value + " is not a decimal number; filter it out, or use null");
            }
        }
    }

    private static boolean isPrimitiveWhole(Number value) {
        return value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte;
    }

    private static BadValue tooLarge(BigDecimal value, String javaType) {
        return new BadValue(quote(value) + " is too large for " + javaType + "; declare a wider type");
    }

    private static String quote(BigDecimal value) {
        return Hints.quote(value.toPlainString());
    }
}
