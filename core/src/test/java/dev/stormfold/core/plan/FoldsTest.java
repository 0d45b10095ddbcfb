package dev.stormfold.core.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.aggregate.Accumulators;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.expression.Literal;
import dev.stormfold.core.sql.Scope;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class FoldsTest {
    private static final Place PLACE = new Place("job.yaml", 3, 9);
    private static final MathContext DIGITS = new MathContext(34, RoundingMode.HALF_UP);
    private static final Field X = new Field("x", Type.NUMBER, PLACE);
    private static final Field T = new Field("t", Type.TEXT, PLACE);
    private static final Field CELL = new Field("cell", Type.UNTYPED, PLACE);
    private static final Field DAY = new Field("day", Type.DATE, PLACE);
    private static final Comparator<String> BY_BYTES =
            (a, b) -> Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8));

    private record Row(int group, BigDecimal x, String t) {}

    @Property(seed = "1", tries = 150)
    void sumsAndSpreadsAreExact(@ForAll long seed, @ForAll boolean distinct) {
        check(
                seed,
                "count",
                distinct,
                List.of(X),
                rows -> new BigDecimal(numbers(rows, distinct).size()));
        check(seed, "sum", distinct, List.of(X), rows -> sum(numbers(rows, distinct)));
        check(seed, "avg", distinct, List.of(X), rows -> {
            List<BigDecimal> values = numbers(rows, distinct);
            return values.isEmpty() ? null : sum(values).divide(new BigDecimal(values.size()), DIGITS);
        });
        check(seed, "variance", distinct, List.of(X), rows -> spread(numbers(rows, distinct), 1, false));
        check(seed, "var_pop", distinct, List.of(X), rows -> spread(numbers(rows, distinct), 0, false));
        check(seed, "stddev", distinct, List.of(X), rows -> spread(numbers(rows, distinct), 1, true));
        check(seed, "stddev_pop", distinct, List.of(X), rows -> spread(numbers(rows, distinct), 0, true));
    }

    @Property(seed = "1", tries = 150)
    void quantilesAreExact(@ForAll long seed, @ForAll boolean distinct) {
        int twentieths = new Random(seed).nextInt(21);
        Expression fraction = number(BigDecimal.valueOf(5L * twentieths, 2).toString());
        check(seed, "median", distinct, List.of(X), rows -> interpolated(numbers(rows, distinct), 10));
        check(
                seed,
                "quantile",
                distinct,
                List.of(X, fraction),
                rows -> interpolated(numbers(rows, distinct), twentieths));
        check(
                seed,
                "quantile_disc",
                distinct,
                List.of(X, fraction),
                rows -> discrete(numbers(rows, distinct), twentieths));
        check(seed, "median", distinct, List.of(T), rows -> discrete(texts(rows, distinct), 10));
    }

    @Property(seed = "1", tries = 150)
    void extremesBreakTiesByTheLeastValue(@ForAll long seed) {
        check(seed, "min", false, List.of(X), rows -> discrete(numbers(rows, false), 0));
        check(seed, "max", false, List.of(X), rows -> discrete(numbers(rows, false), 20));
        check(seed, "min", false, List.of(T), rows -> discrete(texts(rows, false), 0));
        check(seed, "max", false, List.of(T), rows -> discrete(texts(rows, false), 20));
        check(seed, "min_by", false, List.of(T, X), rows -> best(rows, Comparator.comparing(Row::x)));
        check(
                seed,
                "max_by",
                false,
                List.of(T, X),
                rows -> best(rows, Comparator.comparing(Row::x).reversed()));
    }

    @Property(seed = "1", tries = 150)
    void listsAreSortedWithNullsLast(@ForAll long seed, @ForAll boolean distinct) {
        check(seed, "list", distinct, List.of(T), rows -> {
            Stream<String> all = rows.stream().map(Row::t).sorted(Comparator.nullsLast(BY_BYTES));
            return rows.isEmpty() ? null : (distinct ? all.distinct() : all).toList();
        });
        check(seed, "string_agg", distinct, List.of(T, Literal.of(Type.TEXT, "; ")), rows -> {
            List<String> values = texts(rows, distinct);
            return values.isEmpty() ? null : String.join("; ", values);
        });
    }

    @Property(seed = "1", tries = 30)
    void sketchesAreCloseAndTheSameUnderAnySplit(@ForAll long seed) {
        Random random = new Random(seed);
        List<Row> rows = new ArrayList<>();
        int[] sizes = {0, 3, 512, 513, 600, 9000};
        for (int group = 0; group < sizes.length; group++) {
            for (int i = 0; i < 2 * sizes[group]; i++) {
                BigDecimal x = BigDecimal.valueOf(random.nextInt(2001) - 1000, random.nextInt(9) - 4);
                rows.add(new Row(group, x, "value " + (seed + i / 2)));
            }
        }
        int twentieths = random.nextInt(21);
        Expression fraction = number(BigDecimal.valueOf(5L * twentieths, 2).toString());
        Scope.AggregateCall count = call("approx_count_distinct", false, List.of(T));
        Scope.AggregateCall quantile = call("approx_quantile", false, List.of(X, fraction));

        List<Object> counts = run(count, rows, sizes.length, random);
        List<Object> quantiles = run(quantile, rows, sizes.length, random);

        assertThat(run(count, rows, sizes.length, random)).isEqualTo(counts);
        assertThat(run(quantile, rows, sizes.length, random)).isEqualTo(quantiles);
        assertThat(quantiles.get(0)).isNull();
        for (int group = 0; group < sizes.length; group++) {
            assertThat(((BigDecimal) counts.get(group)).doubleValue())
                    .isBetween(0.93 * sizes[group], 1.07 * sizes[group]);
            if (sizes[group] > 0) {
                BigDecimal exact = discrete(numbers(rowsOf(rows, group), false), twentieths);
                assertThat(((BigDecimal) quantiles.get(group)).subtract(exact).abs())
                        .isLessThanOrEqualTo(exact.abs().movePointLeft(2));
            }
        }
    }

    @Test
    void distinctValuesMayFillManyBatches() {
        List<Row> rows = IntStream.range(0, 9000)
                .mapToObj(i -> new Row(i % 2, new BigDecimal(i % 6000), null))
                .toList();

        assertThat(run(call("sum", true, List.of(X)), rows, 2, new Random(1)))
                .containsExactly(new BigDecimal(2999 * 3000), new BigDecimal(3000 * 3000));
    }

    @Test
    void equalWorkIsDoneOnce() {
        StageBuilder stage = new StageBuilder();
        Folds folds = new Folds(stage);
        for (String function : List.of("sum", "avg", "stddev", "var_pop", "max", "median")) {
            folds.call(call(function, false, List.of(CELL)));
        }
        folds.call(call("quantile_disc", false, List.of(CELL, number("0.9"))));

        List<Stage.Fold> made = stage.build().folds();

        assertThat(made).as("sum, count, squares, max and quantiles").hasSize(5);
        assertThat(made.get(3).arguments().get(0))
                .isSameAs(made.get(0).arguments().get(0));
    }

    @Test
    void aFilterOrDistinctMakesAnotherFold() {
        StageBuilder stage = new StageBuilder();
        Folds folds = new Folds(stage);
        Field paid = new Field("paid", Type.BOOLEAN, PLACE);
        for (String function : List.of("sum", "median", "list")) {
            folds.call(call(function, false, List.of(X)));
            folds.call(call(function, true, List.of(X)));
            folds.call(new Scope.AggregateCall(function, false, List.of(X), paid, List.of("x", "paid"), PLACE));
        }

        assertThat(stage.build().folds())
                .hasSize(9)
                .filteredOn(fold -> fold.filter() != null)
                .hasSize(3);
    }

    @Test
    void untypedCellsAreNumbersOnlyWhereTheyAreOrdered() {
        Folds folds = new Folds(new StageBuilder());

        assertThat(folds.call(call("max", false, List.of(CELL))).type()).hasToString("number");
        assertThat(folds.call(call("max", false, List.of(DAY))).type()).hasToString("date");
        assertThat(folds.call(call("median", false, List.of(DAY))).type()).hasToString("date");
        assertThat(folds.call(call("max_by", false, List.of(CELL, CELL))).type())
                .hasToString("text");
        assertThat(folds.call(call("any_value", false, List.of(CELL))).type()).hasToString("text");
        assertThat(folds.call(call("list", false, List.of(CELL))).type()).hasToString("list of text");
    }

    @Test
    void wrongCallsSayWhereAndHow() {
        refused(call("sum", false, List.of()), "sum cannot take *\nWrite it as in sum(x).");
        refused(call("max_by", false, List.of(X)), "max_by cannot take one argument");
        refused(call("count", true, List.of(X, T)), "count cannot take 2 arguments");
        refused(call("quantile", false, List.of(X, number("90"))), "a fixed number from 0 to 1");
        refused(call("quantile", false, List.of(X, X)), "a fixed number from 0 to 1");
        refused(call("string_agg", false, List.of(T, T)), "a fixed text");
        refused(call("sum", false, List.of(DAY)), "date");
        refused(call("mediam", false, List.of(X)), "Did you mean \"median\"?");
    }

    private static void refused(Scope.AggregateCall call, String message) {
        assertThatThrownBy(() -> new Folds(new StageBuilder()).call(call))
                .isInstanceOf(JobException.class)
                .hasMessageStartingWith("job.yaml:3:")
                .hasMessageContaining(message);
    }

    private static void check(
            long seed,
            String function,
            boolean distinct,
            List<Expression> arguments,
            Function<List<Row>, Object> oracle) {
        Random random = new Random(seed);
        int groups = 1 + random.nextInt(random.nextBoolean() ? 3 : 200);
        List<Row> rows = randomRows(random, groups);
        List<Object> expected = new ArrayList<>();
        for (int group = 0; group < groups; group++) {
            Object value = oracle.apply(rowsOf(rows, group));
            expected.add(
                    value instanceof BigDecimal number
                            ? new BigDecimal(number.stripTrailingZeros().toPlainString())
                            : value);
        }

        assertThat(run(call(function, distinct, arguments), rows, groups, random))
                .as(function)
                .isEqualTo(expected);
    }

    private static List<Row> randomRows(Random random, int groups) {
        List<String> words = List.of(
                "",
                "a",
                "a\0",
                "a\1b",
                "ab",
                "a long text that ties at first",
                "a long text too",
                "আম",
                "\uFFFD",
                "😀");
        List<Row> rows = new ArrayList<>();
        for (int left = random.nextInt(150); left > 0; left--) {
            BigDecimal x = switch (random.nextInt(20)) {
                case 0, 1 -> null;
                case 2 -> BigDecimal.valueOf(random.nextLong(), random.nextInt(25) - 3);
                default ->
                    BigDecimal.valueOf(random.nextInt(21) - 10, random.nextInt(2))
                            .setScale(1 + random.nextInt(3));
            };
            rows.add(new Row(
                    random.nextInt(groups),
                    x,
                    random.nextInt(8) == 0 ? null : words.get(random.nextInt(words.size()))));
        }
        return rows;
    }

    /** Folds shuffled shares of the rows apart, merges them in a random tree, and gives each group's result. */
    private static List<Object> run(Scope.AggregateCall call, List<Row> rows, int groups, Random random) {
        StageBuilder stage = new StageBuilder();
        Expression result = new Folds(stage).call(call);
        int[] all = IntStream.range(0, groups).toArray();
        Batch finished = new Batch(groups);
        for (Stage.Fold fold : stage.build().folds()) {
            List<Row> shuffled = new ArrayList<>(rows);
            Collections.shuffle(shuffled, random);
            Accumulators accumulators = foldShare(fold, shuffled, groups, random);
            accumulators.finish(all, groups);
            finished.put(fold.field(), accumulators.finish(all, groups));
        }
        return IntStream.range(0, groups)
                .mapToObj(group -> Values.get(result.type(), finished.get(result), group))
                .toList();
    }

    private static Accumulators foldShare(Stage.Fold fold, List<Row> rows, int groups, Random random) {
        if (rows.size() < 2 || random.nextInt(3) == 0 || (rows.size() < 20 && random.nextBoolean())) {
            Accumulators accumulators = fold.aggregate().start();
            accumulators.grow(1);
            accumulators.grow(groups);
            Batch batch = new Batch(rows.size());
            batch.put(X, Values.column(Type.NUMBER, rows.stream().map(Row::x).toArray()));
            batch.put(T, Values.column(Type.TEXT, rows.stream().map(Row::t).toArray()));
            accumulators.add(
                    rows.stream().mapToInt(Row::group).toArray(),
                    rows.size(),
                    fold.arguments().stream().map(batch::get).toList());
            return accumulators;
        }
        int cut = 1 + random.nextInt(rows.size() - 1);
        Accumulators into = foldShare(fold, rows.subList(0, cut), groups, random);
        // The other share numbers its groups its own way, as another task would.
        List<Row> renumbered = rows.subList(cut, rows.size()).stream()
                .map(row -> new Row(groups - 1 - row.group(), row.x(), row.t()))
                .toList();
        ByteWriter out = new ByteWriter();
        foldShare(fold, renumbered, groups, random)
                .write(IntStream.range(0, groups).toArray(), groups, out);
        ByteReader in = new ByteReader(out.toArray());
        into.merge(IntStream.range(0, groups).map(group -> groups - 1 - group).toArray(), groups, in);
        assertThat(in.hasMore()).isFalse();
        return into;
    }

    private static Scope.AggregateCall call(String function, boolean distinct, List<Expression> arguments) {
        List<String> texts = arguments.stream()
                .map(argument -> argument instanceof Field field ? field.name() : "literal")
                .toList();
        return new Scope.AggregateCall(function, distinct, arguments, null, texts, PLACE);
    }

    private static Expression number(String text) {
        return Literal.of(Type.NUMBER, new BigDecimal(text));
    }

    private static List<Row> rowsOf(List<Row> rows, int group) {
        return rows.stream().filter(row -> row.group() == group).toList();
    }

    private static List<BigDecimal> numbers(List<Row> rows, boolean distinct) {
        List<BigDecimal> sorted =
                rows.stream().map(Row::x).filter(Objects::nonNull).sorted().toList();
        return distinct ? List.copyOf(new TreeSet<>(sorted)) : sorted;
    }

    private static List<String> texts(List<Row> rows, boolean distinct) {
        Stream<String> sorted =
                rows.stream().map(Row::t).filter(Objects::nonNull).sorted(BY_BYTES);
        return (distinct ? sorted.distinct() : sorted).toList();
    }

    private static BigDecimal sum(List<BigDecimal> values) {
        return values.stream().reduce(BigDecimal::add).orElse(null);
    }

    /** By the definition, with every distance from the mean multiplied by n to keep it exact. */
    private static BigDecimal spread(List<BigDecimal> values, int lost, boolean root) {
        if (values.size() <= lost) {
            return null;
        }
        BigDecimal n = new BigDecimal(values.size());
        BigDecimal total = sum(values);
        BigDecimal distances = sum(
                values.stream().map(x -> x.multiply(n).subtract(total).pow(2)).toList());
        MathContext wide = new MathContext(150);
        BigDecimal variance = distances.divide(n.pow(2).multiply(new BigDecimal(values.size() - lost)), wide);
        return (root ? variance.sqrt(wide) : variance).round(DIGITS);
    }

    private static BigDecimal interpolated(List<BigDecimal> sorted, int twentieths) {
        if (sorted.isEmpty()) {
            return null;
        }
        int position = (sorted.size() - 1) * twentieths;
        BigDecimal low = sorted.get(position / 20).multiply(new BigDecimal(20 - position % 20));
        BigDecimal high = sorted.get((position + 19) / 20).multiply(new BigDecimal(position % 20));
        return low.add(high).divide(new BigDecimal(20));
    }

    private static <V> V discrete(List<V> sorted, int twentieths) {
        return IntStream.range(0, sorted.size())
                .filter(i -> 20 * (i + 1) >= twentieths * sorted.size())
                .mapToObj(sorted::get)
                .findFirst()
                .orElse(null);
    }

    private static String best(List<Row> rows, Comparator<Row> order) {
        return rows.stream()
                .filter(row -> row.x() != null && row.t() != null)
                .min(order.thenComparing(Row::t, BY_BYTES))
                .map(Row::t)
                .orElse(null);
    }
}
