package dev.stormfold.core.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogicTest {
    /** SQL, and its value for each row: 0 is false, 1 is null and 2 is true, so that and is min and or is max. */
    private record Formula(String sql, int[] values) {}

    private static final int ROWS = 27;
    private static final String[] SHOWN = {"false", null, "true"};

    @Property(seed = "1", tries = 500)
    void anyFormulaFollowsThreeValuedLogic(@ForAll long seed) {
        Table table = new Table();
        for (int i = 0; i < 3; i++) {
            table.with(column(i).sql(), shown(column(i)));
        }
        Formula formula = formula(new Random(seed), 4);

        assertThat(table.run(formula.sql() + " and true")).as(formula.sql()).isEqualTo(shown(formula));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x <> 'n/a' and x > 1", "not (x = 'n/a' or x <= 1)", "case when x = 'n/a' then false else x > 1 end",
                "if(x <> 'n/a', x > 1, false)", "coalesce(if(x = 'n/a', 0, null), x) > 1",
                        "(nullif(x, 'n/a') > 1) is true"
            })
    void aGuardKeepsABadValueFromBeingRead(String sql) {
        assertThat(new Table().with("x", "1", "n/a", "2").run(sql)).containsExactly("false", "false", "true");
    }

    @Test
    void aFaultInABranchNamesItsOwnRow() {
        Table table = new Table().with("x", "skip", "1", "skip", "oops", "3");

        assertThat(table.runWithFaults("case when x <> 'skip' then x * 2 else 0 end"))
                .containsExactly("0", "2", "0", null, "6");
        assertThat(table.faults()).containsOnlyKeys(3);
    }

    @Test
    void inAndDistinctFollowTheRulesForNull() {
        Table table = new Table().with("x", "1", "2", null, null).with("y", "1", null, "1", null);

        assertThat(table.run("x in (1, null)")).containsExactly("true", null, null, null);
        assertThat(table.run("x not in (2, y)")).containsExactly("false", "false", null, null);
        assertThat(table.run("x is distinct from y")).containsExactly("false", "true", "true", "false");
        assertThat(table.run("x not between y and 1")).containsExactly("false", "true", null, null);
    }

    private static Formula formula(Random random, int depth) {
        if (depth == 0) {
            return column(random.nextInt(3));
        }
        Formula a = formula(random, random.nextInt(depth));
        Formula b = formula(random, depth - 1);
        Formula c = formula(random, random.nextInt(depth));
        int[] x = a.values();
        int[] y = b.values();
        int[] z = c.values();
        return switch (random.nextInt(6)) {
            case 0 ->
                of(
                        "(" + a.sql() + " or " + b.sql() + " and " + c.sql() + ")",
                        row -> Math.max(x[row], Math.min(y[row], z[row])));
            case 1 ->
                of(
                        "(" + a.sql() + " and " + b.sql() + " and not " + c.sql() + ")",
                        row -> Math.min(x[row], Math.min(y[row], 2 - z[row])));
            case 2 ->
                of(
                        "case when " + a.sql() + " then " + b.sql() + " when " + c.sql() + " then false end",
                        row -> x[row] == 2 ? y[row] : z[row] == 2 ? 0 : 1);
            case 3 -> of("coalesce(" + a.sql() + ", " + b.sql() + ")", row -> x[row] == 1 ? y[row] : x[row]);
            case 4 -> of("(" + b.sql() + " is not false)", row -> y[row] == 0 ? 0 : 2);
            default -> of("(" + b.sql() + " is null)", row -> y[row] == 1 ? 2 : 0);
        };
    }

    private static Formula column(int index) {
        return of("c" + index, row -> row / (int) Math.pow(3, index) % 3);
    }

    private static Formula of(String sql, IntUnaryOperator value) {
        return new Formula(sql, IntStream.range(0, ROWS).map(value).toArray());
    }

    private static List<String> shown(Formula formula) {
        return Arrays.stream(formula.values()).mapToObj(value -> SHOWN[value]).toList();
    }
}
