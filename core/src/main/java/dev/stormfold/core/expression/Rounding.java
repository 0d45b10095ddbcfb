package dev.stormfold.core.expression;

import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.column.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Rounds to some decimal places, which may be negative. A quotient is rounded straight from its operands. */
public final class Rounding extends Operation {
    private final int places;
    private final RoundingMode mode;
    private final boolean isQuotient;

    private Rounding(Expression dividend, Expression divisor, boolean isQuotient, int places, RoundingMode mode) {
        super(mode == RoundingMode.HALF_UP ? Type.number(Math.max(places, 0)) : Type.NUMBER, dividend, divisor);
        this.places = places;
        this.mode = mode;
        this.isQuotient = isQuotient;
    }

    /** The mode is half up, which also prints the places, or one of floor, ceiling and down. */
    public static Expression of(Expression number, int places, RoundingMode mode) {
        return number instanceof Arithmetic quotient && quotient.isDivision()
                ? new Rounding(quotient.operands[0], quotient.operands[1], true, places, mode)
                : new Rounding(number, Literal.of(Type.NUMBER, BigDecimal.ONE), false, places, mode);
    }

    @Override
    public Column compute(Batch batch) {
        NumberColumn a = (NumberColumn) operand(0, batch);
        NumberColumn b = (NumberColumn) operand(1, batch);
        int aMask = mask(0);
        int bMask = mask(1);
        NumberColumn result = new NumberColumn(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            int i = row & aMask;
            int j = row & bMask;
            long digits = a.isCompact(i) && b.isCompact(j) ? roundCompact(a, i, b, j) : NumberColumn.OVERFLOW;
            if (digits != NumberColumn.OVERFLOW) {
                result.set(row, digits, places);
            } else if (!a.isNull(i) && !b.isNull(j)) {
                BigDecimal value = isQuotient ? Arithmetic.quotient(a.decimal(i), b.decimal(j)) : a.decimal(i);
                if (value != null) {
                    result.set(row, value.setScale(places, mode));
                }
            }
        }
        return result;
    }

    private long roundCompact(NumberColumn a, int i, NumberColumn b, int j) {
        int shift = places + b.scale(j) - a.scale(i);
        if (places < 0 || places > NumberColumn.MAX_SCALE || Math.abs(shift) > NumberColumn.MAX_SCALE) {
            return NumberColumn.OVERFLOW;
        }
        long x = NumberColumn.scaleUp(a.digits(i), Math.max(shift, 0));
        long y = NumberColumn.scaleUp(b.digits(j), Math.max(-shift, 0));
        if (x == NumberColumn.OVERFLOW || y == NumberColumn.OVERFLOW || y == 0) {
            return NumberColumn.OVERFLOW;
        }
        long quotient = x / y;
        long rest = Math.abs(x - quotient * y);
        boolean negative = (x ^ y) < 0;
        boolean away = mode == RoundingMode.HALF_UP
                ? rest >= Math.abs(y) - rest
                : rest != 0 && mode == (negative ? RoundingMode.FLOOR : RoundingMode.CEILING);
        return away ? quotient + (negative ? -1 : 1) : quotient;
    }
}
