package dev.stormfold.core.expression;

import dev.stormfold.core.Place;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.column.Type;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Exact decimal arithmetic, in longs while they hold the answer. Operands are numbers, or text to read as numbers. */
public final class Arithmetic extends Operation {
    /** The most digits in a product, on either side of the point. Squaring would otherwise fill any heap. */
    public static final int MOST_DIGITS = 10_000;

    /** What a quotient keeps. A tie goes up, as it does in {@code round}. */
    public static final MathContext DIGITS = new MathContext(34, RoundingMode.HALF_UP);

    private static final long OVERFLOW = NumberColumn.OVERFLOW;
    private static final int MAX_SCALE = NumberColumn.MAX_SCALE;

    private enum Operator {
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        DIVIDE_WHOLE,
        REMAINDER
    }

    private final Operator operator;

    private Arithmetic(Operator operator, Expression a, Expression b) {
        super(Type.NUMBER, Casts.to(Type.NUMBER, a, Place.NOWHERE), Casts.to(Type.NUMBER, b, Place.NOWHERE));
        this.operator = operator;
    }

    public static Expression add(Expression a, Expression b) {
        return new Arithmetic(Operator.ADD, a, b);
    }

    public static Expression subtract(Expression a, Expression b) {
        return new Arithmetic(Operator.SUBTRACT, a, b);
    }

    public static Expression multiply(Expression a, Expression b) {
        return new Arithmetic(Operator.MULTIPLY, a, b);
    }

    /** Keeps 34 significant digits. Like the two below, it gives null for a divisor of zero. */
    public static Expression divide(Expression a, Expression b) {
        return new Arithmetic(Operator.DIVIDE, a, b);
    }

    /** The quotient, cut toward zero. */
    public static Expression divideWhole(Expression a, Expression b) {
        return new Arithmetic(Operator.DIVIDE_WHOLE, a, b);
    }

    /** Has the sign of the dividend. */
    public static Expression remainder(Expression a, Expression b) {
        return new Arithmetic(Operator.REMAINDER, a, b);
    }

    /** Whether a number is past {@link #MOST_DIGITS}. */
    public static boolean isTooLong(BigDecimal value) {
        return value.scale() > MOST_DIGITS || (long) value.precision() - value.scale() > MOST_DIGITS;
    }

    boolean isDivision() {
        return operator == Operator.DIVIDE;
    }

    static @Nullable BigDecimal quotient(BigDecimal a, BigDecimal b) {
        return b.signum() == 0 ? null : a.divide(b, DIGITS);
    }

    @Override
    public Column compute(Batch batch) {
        NumberColumn a = (NumberColumn) operand(0, batch);
        NumberColumn b = (NumberColumn) operand(1, batch);
        int aMask = mask(0);
        int bMask = mask(1);
        int size = batch.size();
        NumberColumn result = new NumberColumn(size);
        for (int row = 0; row < size; row++) {
            int i = row & aMask;
            int j = row & bMask;
            boolean done = a.isCompact(i) && b.isCompact(j) && setCompact(a, i, b, j, result, row);
            if (!done && !a.isNull(i) && !b.isNull(j)) {
                setBig(a.decimal(i), b.decimal(j), result, batch, row);
            }
        }
        return result;
    }

    /** Returns false when longs do not hold the answer. */
    private boolean setCompact(NumberColumn a, int i, NumberColumn b, int j, NumberColumn result, int row) {
        if (operator == Operator.MULTIPLY) {
            long product = a.digits(i) * b.digits(j);
            boolean fits = Math.multiplyHigh(a.digits(i), b.digits(j)) == product >> (Long.SIZE - 1);
            return fits && set(result, row, product, a.scale(i) + b.scale(j));
        }
        int scale = Math.max(a.scale(i), b.scale(j));
        long x = a.digitsAt(i, scale);
        long y = b.digitsAt(j, scale);
        if (x == OVERFLOW || y == OVERFLOW) {
            return false;
        }
        if (operator == Operator.ADD || operator == Operator.SUBTRACT) {
            long addend = operator == Operator.ADD ? y : -y;
            long sum = x + addend;
            return ((x ^ sum) & (addend ^ sum)) >= 0 && set(result, row, sum, scale);
        }
        if (y == 0) {
            return true;
        }
        if (operator == Operator.DIVIDE) {
            return setExactQuotient(x, y, result, row);
        }
        return operator == Operator.REMAINDER ? set(result, row, x % y, scale) : set(result, row, x / y, 0);
    }

    private static boolean setExactQuotient(long x, long y, NumberColumn result, int row) {
        // A quotient ends only if x takes up every factor of y but 2 and 5. Each place takes up one of each of those.
        int twos = Long.numberOfTrailingZeros(y);
        int fives = 0;
        long rest = y >> twos;
        for (; rest % 5 == 0; rest /= 5) {
            fives++;
        }
        int places = Math.max(twos, fives);
        if (places > MAX_SCALE || x % rest != 0) {
            return false;
        }
        long scaled = NumberColumn.scaleUp(x, places);
        return scaled != OVERFLOW && set(result, row, scaled / y, places);
    }

    private static boolean set(NumberColumn result, int row, long digits, int scale) {
        if (digits == OVERFLOW || scale > MAX_SCALE) {
            return false;
        }
        result.set(row, digits, scale);
        return true;
    }

    private void setBig(BigDecimal a, BigDecimal b, NumberColumn result, Batch batch, int row) {
        BigDecimal value = switch (operator) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE -> quotient(a, b);
            case DIVIDE_WHOLE -> b.signum() == 0 ? null : a.divide(b, 0, RoundingMode.DOWN);
            case REMAINDER -> b.signum() == 0 ? null : a.subtract(b.multiply(a.divide(b, 0, RoundingMode.DOWN)));
        };
        if (value != null && isTooLong(value)) {
            reject(batch, row, "a result has more than " + MOST_DIGITS + " digits; round its operands");
        } else if (value != null) {
            result.set(row, value);
        }
    }
}
