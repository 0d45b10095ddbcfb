package dev.stormfold.core.aggregate;

import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Arithmetic;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/**
 * Variance or standard deviation, from a group's count, sum and sum of squares. Those are exact, so the one rounding is the
 * last, to 34 digits.
 *
 * @param sample whether to divide by one less than the count, so that a single value gives null
 * @param root whether to give the standard deviation
 */
public record Spread(Expression count, Expression sum, Expression squares, boolean sample, boolean root)
        implements Expression {
    @Override
    public Type type() {
        return Type.NUMBER;
    }

    @Override
    public Column compute(Batch batch) {
        NumberColumn counts = batch.numbers(count);
        NumberColumn sums = batch.numbers(sum);
        NumberColumn sumsOfSquares = batch.numbers(squares);
        NumberColumn results = new NumberColumn(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            BigDecimal n = counts.decimal(row);
            BigDecimal divisor = n.multiply(sample ? n.subtract(BigDecimal.ONE) : n);
            if (divisor.signum() > 0) {
                BigDecimal dividend = n.multiply(sumsOfSquares.decimal(row))
                        .subtract(sums.decimal(row).pow(2));
                results.set(row, root ? squareRoot(dividend, divisor) : dividend.divide(divisor, Arithmetic.DIGITS));
            }
        }
        return results;
    }

    /** A root that is cut off past its 35th digit rounds half up as the true root would. */
    private static BigDecimal squareRoot(BigDecimal dividend, BigDecimal divisor) {
        int magnitude = dividend.precision() - dividend.scale() - divisor.precision();
        int places = Arithmetic.DIGITS.getPrecision() + 2 - magnitude / 2;
        BigInteger square =
                dividend.divide(divisor, 2 * places, RoundingMode.DOWN).unscaledValue();
        return new BigDecimal(floorRoot(square), places, Arithmetic.DIGITS);
    }

    /** Newton's method from a double's root, in two divisions. {@link BigInteger#sqrt} takes several times as long. */
    private static BigInteger floorRoot(BigInteger square) {
        int half = Math.max(0, square.bitLength() - 100) / 2;
        long estimate = (long) Math.sqrt(square.shiftRight(2 * half).doubleValue()) + 1;
        BigInteger root = BigInteger.valueOf(estimate).shiftLeft(half);
        // A step from any start lands at or above the answer, and each one after it comes down.
        do {
            root = root.add(square.divide(root)).shiftRight(1);
        } while (root.multiply(root).compareTo(square) > 0);
        return root;
    }
}
