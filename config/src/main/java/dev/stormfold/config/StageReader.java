package dev.stormfold.config;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.expression.Casts;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.core.plan.StageBuilder;
import dev.stormfold.core.sql.Scope;
import dev.stormfold.core.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the steps of one stage, in the order in which they run. */
final class StageReader {
    static final List<String> KEYS = List.of("where", "map", "reduce", "finalize", "having", "top");

    /** An expression and the name that the job gives it, if any. */
    private record Item(@Nullable String name, Place place, Node.Scalar text) {}

    private final StageBuilder stage;
    private final StageScope scope;
    private final Parameters parameters;
    private final StageScope.Rows beforeEach;

    StageReader(StageBuilder stage, InputColumns inputs, Parameters parameters) {
        this.stage = stage;
        this.scope = new StageScope(stage, inputs, parameters);
        this.parameters = parameters;
        this.beforeEach = scope.rows("where");
    }

    /** Filters the stage's input. */
    void where(@Nullable Node node) {
        conditions(node, beforeEach, "where: price > 100").forEach(stage::where);
    }

    Stage read(Node.Mapping steps) {
        where(steps.get("where"));
        Node map = steps.get("map");
        if (map != null) {
            map(map.mapping("\"key:\" or \"each:\" under map", "map: {key: category}")
                    .only("map", List.of("each", "where", "key")));
        }
        results(steps.get("reduce"), "reduce: {total: sum(price)}");
        if (scope.results().all().isEmpty()) {
            throw JobException.invalid(
                    steps.place(),
                    "there is neither a key nor a reducer, so nothing to compute\n"
                            + "Add \"map: {key: COLUMN}\" for distinct values, \"reduce: {count: count(*)}\" for totals, or both.");
        }
        results(steps.get("finalize"), "finalize: {average: total / count}");
        conditions(steps.get("having"), scope.groups(), "having: total > 0").forEach(stage::having);
        Node top = steps.get("top");
        if (top != null) {
            top(top);
        }
        return stage.build();
    }

    private void map(Node.Mapping map) {
        for (Item item : items(map.get("each"), "each: {word: words(line)}")) {
            each(item);
        }
        conditions(map.get("where"), scope.rows("where"), "where: length(word) > 3")
                .forEach(stage::where);
        for (Item item : items(map.get("key"), "key: category")) {
            StageScope.Rows rows = scope.rows("a key");
            Expression value = compileKey(item.text(), rows);
            String name = name(item, value, rows);
            output(name, item.place(), stage.key(name, value));
        }
    }

    private void each(Item item) {
        StageScope.Rows rows = scope.rows("each");
        Expression list = compile(item.text(), rows);
        if (item.name() == null && rows.nameOf(list) == null) {
            throw item.text().isNot("a name for each element", "each: {word: words(line)}");
        }
        String name = name(item, list, rows);
        Place tooEarly = beforeEach.placeOf(name);
        if (tooEarly != null && rows.placeOf(name) == null) {
            throw JobException.invalid(
                    tooEarly,
                    Hints.quote(name) + " comes from each, which runs after this where\n"
                            + "To filter elements, put the condition in a \"where:\" under \"map:\".");
        }
        scope.elements()
                .put(name, stage.each(name, Casts.asList(list, item.text().textPlace())));
    }

    private void results(@Nullable Node node, String example) {
        for (Item item : items(node, example)) {
            StageScope.Base groups = scope.groups();
            Expression value = compile(item.text(), groups);
            output(name(item, value, groups), item.place(), value);
        }
    }

    private void top(Node node) {
        String example = "top: {n: 10, by: total}";
        Node.Mapping top = node.mapping("\"n:\" and \"by:\" under top", example).only("top", List.of("n", "by"));
        Node rows = top.get("n");
        Node by = top.get("by");
        if (rows == null || by == null) {
            throw JobException.invalid(
                    top.place(), "top has no \"" + (rows == null ? "n" : "by") + ":\"\nWrite it like this: " + example);
        }
        Node.Scalar text = by.scalar("one expression", example);
        String order = text.text().strip().toLowerCase(Locale.ROOT);
        if (order.endsWith(" asc") || order.endsWith(" desc")) {
            throw JobException.invalid(
                    text.place(),
                    "top takes no asc or desc\nIt keeps the largest. For the smallest, write a minus, as in by: -total");
        }
        stage.top(
                (int) parameters.number(rows, 1, Integer.MAX_VALUE, example),
                Casts.ordered(compile(text, scope.groups()), text.textPlace()));
    }

    private void output(String name, Place place, Expression value) {
        if (scope.results().get(name) != null) {
            throw JobException.invalid(
                    place,
                    "the output already has a column " + Hints.quote(name)
                            + "\nGive this one another name. Case does not tell names apart.");
        }
        stage.output(name, scope.results().put(name, value));
    }

    /** With no name given, a column keeps its own, and any other expression is named by its text. */
    private static String name(Item item, Expression value, StageScope.Base names) {
        String name = item.name() == null ? names.nameOf(value) : item.name();
        return TextColumn.normalize(name == null ? item.text().text().strip() : name);
    }

    /** One expression, names with expressions, or a list of either. */
    private static List<Item> items(@Nullable Node node, String example) {
        List<Item> items = new ArrayList<>();
        for (Node item : node == null ? List.<Node>of() : node.items()) {
            if (item instanceof Node.Mapping named && !named.entries().isEmpty()) {
                for (Node.Entry entry : named.entries()) {
                    if (entry.key().isBlank()) {
                        throw JobException.invalid(entry.place(), "this name is empty\nWrite it like this: " + example);
                    }
                    String expected = "an expression for " + Hints.quote(entry.key());
                    items.add(new Item(entry.key(), entry.place(), entry.value().scalar(expected, example)));
                }
            } else {
                items.add(new Item(null, item.place(), item.scalar("an expression", example)));
            }
        }
        return items;
    }

    /** One condition, or a list of them that must all hold. */
    private static List<Expression> conditions(@Nullable Node node, Scope names, String example) {
        List<Expression> conditions = new ArrayList<>();
        for (Node item : node == null ? List.<Node>of() : node.items()) {
            Node.Scalar text = item.scalar("a condition", example);
            conditions.add(Sql.condition(text.text(), text.textPlace(), names));
        }
        return conditions;
    }

    private static Expression compile(Node.Scalar text, Scope names) {
        return Sql.compile(text.text(), text.textPlace(), names);
    }

    private static Expression compileKey(Node.Scalar text, Scope names) {
        try {
            return compile(text, names);
        } catch (JobException e) {
            throw JobException.invalid(e.getMessage() + yamlHint(text.text()));
        }
    }

    /** What may have been meant by a key that is no expression. */
    private static String yamlHint(String text) {
        if (text.matches("[\\p{L}\\p{M}\\p{N}_]+( [\\p{L}\\p{M}\\p{N}_]+)+")) {
            return "\nIf this is the name of one column, it needs both kinds of quotes: '\"" + text + "\"'";
        }
        return text.matches("[^(\\['\"]*,.*") ? "\nFor several keys, write a list in brackets: [" + text + "]" : "";
    }
}
