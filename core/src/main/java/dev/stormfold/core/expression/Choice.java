package dev.stormfold.core.expression;

import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gives each row the value of the first branch that takes it. A branch sees only the rows that reach it. */
public final class Choice extends Operation {
    private static final int NONE = -1;

    private final int branches;

    /** The operands are the values of the branches, then the conditions of those that have one. */
    private Choice(Type type, int branches, Expression[] operands) {
        super(type, operands);
        this.branches = branches;
    }

    /**
     * A branch takes the rows for which its condition is true. Branches past the last condition take the rows for
     * which they are not null, as {@code else} and the arguments of {@code coalesce} do.
     */
    public static Expression of(List<Expression> conditions, List<Expression> values, Place place) {
        Type type = typeOf(values, place);
        List<Expression> operands = new ArrayList<>(Arrays.asList(Types.convert(type, values, place)));
        operands.addAll(Arrays.asList(Types.convert(Type.BOOLEAN, conditions, place)));
        return new Choice(type, values.size(), operands.toArray(new Expression[0]));
    }

    private static Type typeOf(List<Expression> values, Place place) {
        Type type = Types.common(values, place);
        for (Expression value : values) {
            if (value.type().kind() == Type.Kind.TEXT && !type.isText()) {
                throw JobException.invalid(
                        place, "one branch gives text and another a " + type + "\nConvert one with cast().");
            }
        }
        boolean quoted = true;
        for (Expression value : values) {
            quoted &= value instanceof Literal;
        }
        return quoted && type.isText() ? Type.TEXT : type;
    }

    @Override
    public Column compute(Batch batch) {
        int size = batch.size();
        Column[] values = new Column[branches];
        int[] branchOf = new int[size];
        int[] rowInBranch = new int[size];
        int[] open = new int[size];
        for (int row = 0; row < size; row++) {
            branchOf[row] = NONE;
            open[row] = row;
        }
        int count = size;
        for (int branch = 0; branch < branches && count > 0; branch++) {
            Batch rows = batch.select(open, count);
            Batch taken = branches + branch < operands.length ? rows.where(operands[branches + branch]) : rows;
            Column value = operand(branch, taken);
            values[branch] = value;
            int mask = mask(branch);
            for (int i = 0; i < taken.size(); i++) {
                if (branches + branch < operands.length || !value.isNull(i & mask)) {
                    int row = taken.rowIn(batch, i);
                    branchOf[row] = branch;
                    rowInBranch[row] = i & mask;
                }
            }
            count = keepOpen(open, count, branchOf);
        }
        Column.Builder result = Column.builder(type(), size);
        for (int row = 0; row < size; row++) {
            if (branchOf[row] == NONE) {
                result.addNull();
            } else {
                result.add(values[branchOf[row]], rowInBranch[row]);
            }
        }
        return result.build();
    }

    private static int keepOpen(int[] open, int count, int[] branchOf) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            open[kept] = open[i];
            kept += branchOf[open[i]] == NONE ? 1 : 0;
        }
        return kept;
    }
}
