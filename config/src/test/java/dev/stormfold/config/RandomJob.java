package dev.stormfold.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A random job, both as YAML and as plain Java over maps. */
final class RandomJob {
    private static final MathContext DIGITS = new MathContext(34, RoundingMode.HALF_UP);
    private static final Comparator<Object> ORDER = (a, b) -> a instanceof BigDecimal x
            ? x.compareTo((BigDecimal) b)
            : Arrays.compareUnsigned(((String) a).getBytes(UTF_8), ((String) b).getBytes(UTF_8));

    private record Term(String sql, Function<Map<String, Object>, Object> value) {
        static Term column(String name) {
            return new Term(name, row -> row.get(name));
        }

        Object of(Map<String, Object> row) {
            return value.apply(row);
        }

        boolean holds(Map<String, Object> row) {
            return Objects.equals(of(row), true);
        }
    }

    private record Reducer(String sql, boolean numeric, Function<List<Map<String, Object>>, Object> value) {}

    private final Random random;
    private final StringBuilder yaml = new StringBuilder();
    private List<Map<String, Object>> rows;
    private List<String> texts = new ArrayList<>(List.of("shop.city", "kind"));
    private List<String> numbers = new ArrayList<>(List.of("price", "quantity"));
    private List<String> outputs;
    private String indent = "";

    RandomJob(Random random, List<Map<String, Object>> input) {
        this.random = random;
        this.rows = input;
        int stages = 1 + random.nextInt(2);
        for (int stage = 1; stage <= stages; stage++) {
            if (stages > 1) {
                yaml.append(stage == 1 ? "stages:\n-\n" : "-\n");
                indent = "  ";
            }
            stage(stage);
        }
    }

    String yaml() {
        return yaml.toString();
    }

    List<List<Object>> result() {
        return rows.stream()
                .map(row ->
                        outputs.stream().map(name -> shortest(row.get(name))).toList())
                .toList();
    }

    static Object shortest(Object value) {
        return value instanceof BigDecimal number ? number.stripTrailingZeros() : value;
    }

    private void stage(int stage) {
        if (random.nextBoolean()) {
            filter("where");
        }
        List<String> map = new ArrayList<>();
        if (stage == 1 && random.nextInt(3) == 0) {
            map.add("each: {word: words(note)}");
            rows = rows.stream().flatMap(RandomJob::eachWord).toList();
            texts.addAll(List.of("word", "word"));
        }
        Map<String, Term> keys = new LinkedHashMap<>();
        List<String> nextTexts = new ArrayList<>();
        List<String> nextNumbers = new ArrayList<>();
        for (int i = random.nextInt(3); i > 0; i--) {
            String name = "key" + stage + i;
            boolean text = !texts.isEmpty() && random.nextInt(4) > 0;
            keys.put(name, text ? text() : arithmetic(number(), "*", constant()));
            (text ? nextTexts : nextNumbers).add(name);
        }
        if (!keys.isEmpty()) {
            map.add("key: {"
                    + String.join(
                            ", ",
                            keys.keySet().stream()
                                    .map(name -> name + ": \"" + keys.get(name).sql() + '"')
                                    .toList())
                    + "}");
        }
        if (!map.isEmpty()) {
            line("map: {" + String.join(", ", map) + "}");
        }
        Map<String, Reducer> reducers = new LinkedHashMap<>();
        line("reduce:");
        for (int i = random.nextInt(4); i >= 0; i--) {
            String name = "fold" + stage + i;
            Reducer reducer = filtered(reducer(i == 0 || texts.isEmpty()));
            reducers.put(name, reducer);
            line("  " + name + ": " + reducer.sql());
            (reducer.numeric() ? nextNumbers : nextTexts).add(name);
        }
        group(keys, reducers);
        texts = nextTexts;
        numbers = nextNumbers;
        finish(stage);
    }

    private void group(Map<String, Term> keys, Map<String, Reducer> reducers) {
        Map<Object[], List<Map<String, Object>>> groups =
                new TreeMap<>((a, b) -> Arrays.compare(a, b, Comparator.nullsLast(ORDER)));
        if (keys.isEmpty()) {
            groups.put(new Object[0], new ArrayList<>());
        }
        for (Map<String, Object> row : rows) {
            groups.computeIfAbsent(
                            keys.values().stream().map(key -> key.of(row)).toArray(), any -> new ArrayList<>())
                    .add(row);
        }
        List<Map<String, Object>> results = new ArrayList<>();
        for (List<Map<String, Object>> members : groups.values()) {
            Map<String, Object> result = new HashMap<>();
            keys.forEach((name, key) -> result.put(name, key.of(members.get(0))));
            reducers.forEach((name, reducer) -> result.put(name, reducer.value().apply(members)));
            results.add(result);
        }
        rows = results;
        outputs = new ArrayList<>(keys.keySet());
        outputs.addAll(reducers.keySet());
    }

    private void finish(int stage) {
        if (random.nextBoolean()) {
            String name = "final" + stage;
            Term term = arithmetic(number(), pick(List.of("+", "*", "/")), number());
            line("finalize: {" + name + ": \"" + term.sql() + "\"}");
            rows.forEach(row -> row.put(name, term.of(row)));
            outputs.add(name);
            numbers.add(name);
        }
        if (random.nextInt(3) == 0) {
            filter("having");
        }
        if (random.nextInt(3) == 0) {
            int count = 1 + random.nextInt(6);
            Term by = number();
            line("top: {n: " + count + ", by: \"" + by.sql() + "\"}");
            rows = rows.stream()
                    .sorted(Comparator.comparing(by::of, Comparator.nullsLast(ORDER.reversed())))
                    .limit(count)
                    .toList();
        }
    }

    private void filter(String step) {
        Term condition = condition();
        line(step + ": " + condition.sql());
        rows = rows.stream().filter(condition::holds).toList();
    }

    private static Stream<Map<String, Object>> eachWord(Map<String, Object> row) {
        String note = (String) row.get("note");
        return note == null
                ? Stream.empty()
                : Arrays.stream(note.split("[ ,\n]+", -1)).map(word -> {
                    Map<String, Object> copy = new HashMap<>(row);
                    copy.put("word", word);
                    return copy;
                });
    }

    private Reducer reducer(boolean numeric) {
        Term x = number();
        Term t = texts.isEmpty() ? x : text();
        return switch (random.nextInt(numeric ? 9 : 11)) {
            case 0 -> new Reducer("count(*)", true, group -> new BigDecimal(group.size()));
            case 1 ->
                new Reducer(
                        "count(" + t.sql() + ")",
                        true,
                        group -> new BigDecimal(sorted(t, group).size()));
            case 2 ->
                new Reducer(
                        "count(distinct " + t.sql() + ")",
                        true,
                        group -> new BigDecimal(sorted(t, group).stream()
                                .map(RandomJob::shortest)
                                .distinct()
                                .count()));
            case 3, 4 -> over("sum", x, RandomJob::sum);
            case 5 -> over("avg", x, values -> sum(values).divide(new BigDecimal(values.size()), DIGITS));
            case 6 -> over("min", x, values -> values.get(0));
            case 7 -> over("max", x, values -> values.get(values.size() - 1));
            case 8 ->
                over(
                        "median",
                        x,
                        values -> sum(List.of(values.get(values.size() / 2), values.get((values.size() - 1) / 2)))
                                .divide(new BigDecimal(2)));
            case 9 ->
                new Reducer(
                        "any_value(" + t.sql() + ")",
                        false,
                        group -> sorted(t, group).stream().findFirst().orElse(null));
            default ->
                new Reducer(
                        "max_by(" + t.sql() + ", " + x.sql() + ")",
                        false,
                        group -> group.stream()
                                .filter(row -> t.of(row) != null && x.of(row) != null)
                                .min(Comparator.comparing(x::of, ORDER.reversed())
                                        .thenComparing(t::of, ORDER))
                                .map(t::of)
                                .orElse(null));
        };
    }

    private Reducer filtered(Reducer reducer) {
        if (random.nextInt(3) > 0) {
            return reducer;
        }
        Term condition = condition();
        return new Reducer(
                reducer.sql() + " filter (where " + condition.sql() + ")",
                reducer.numeric(),
                group -> reducer.value()
                        .apply(group.stream().filter(condition::holds).toList()));
    }

    private static Reducer over(String function, Term term, Function<List<Object>, Object> ofSorted) {
        return new Reducer(function + "(" + term.sql() + ")", true, group -> {
            List<Object> values = sorted(term, group);
            return values.isEmpty() ? null : ofSorted.apply(values);
        });
    }

    private static List<Object> sorted(Term term, List<Map<String, Object>> group) {
        return group.stream()
                .map(term::of)
                .filter(Objects::nonNull)
                .sorted(ORDER)
                .toList();
    }

    private static BigDecimal sum(List<Object> values) {
        return values.stream().map(BigDecimal.class::cast).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private Term condition() {
        Term x = number();
        Term limit = constant();
        Term t = texts.isEmpty() ? x : text();
        Term above = new Term(
                x.sql() + " > " + limit.sql(),
                row -> x.of(row) == null ? null : ORDER.compare(x.of(row), limit.of(row)) > 0);
        return switch (random.nextInt(5)) {
            case 0 -> new Term(t.sql() + " is not null", row -> t.of(row) != null);
            case 1 -> new Term("not " + above.sql(), row -> Objects.equals(above.of(row), false));
            case 2 ->
                new Term(above.sql() + " or " + t.sql() + " is null", row -> above.holds(row) || t.of(row) == null);
            default -> above;
        };
    }

    private Term text() {
        Term column = Term.column(pick(texts));
        return random.nextInt(4) > 0
                ? column
                : new Term(
                        "coalesce(" + column.sql() + ", 'none')",
                        row -> Objects.requireNonNullElse(column.of(row), "none"));
    }

    private Term number() {
        Term column = Term.column(pick(numbers));
        return random.nextInt(3) > 0 ? column : arithmetic(column, pick(List.of("+", "*")), Term.column(pick(numbers)));
    }

    private Term constant() {
        BigDecimal value = new BigDecimal(pick(List.of("-2", "0", "1", "2.5")));
        return new Term(value.toString(), row -> value);
    }

    private static Term arithmetic(Term left, String operator, Term right) {
        return new Term("(" + left.sql() + " " + operator + " " + right.sql() + ")", row -> {
            if (!(left.of(row) instanceof BigDecimal a) || !(right.of(row) instanceof BigDecimal b)) {
                return null;
            }
            return switch (operator) {
                case "+" -> a.add(b);
                case "*" -> a.multiply(b);
                default -> b.signum() == 0 ? null : a.divide(b, DIGITS);
            };
        });
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private void line(String text) {
        yaml.append(indent).append(text).append('\n');
    }
}
