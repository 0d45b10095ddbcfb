package dev.stormfold.topologies.testing;

import static dev.stormfold.core.Place.NOWHERE;

import dev.stormfold.core.Place;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Casts;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.plan.Folds;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.core.plan.StageBuilder;
import dev.stormfold.core.sql.Scope;
import dev.stormfold.core.sql.Sql;
import dev.stormfold.core.window.Window;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a stage in SQL, as a job file does. */
final class Steps {
    private final StageBuilder stage = new StageBuilder();
    private final Folds folds = new Folds(stage);
    private final Names rows = new Names();
    private final Names groups = new Names();

    private Steps(List<Field> inputs) {
        inputs.forEach(input -> rows.known.put(input.name(), stage.input(input)));
    }

    /** A stage that reads {@link Row}s. */
    static Steps first() {
        return new Steps(Row.COLUMNS.stream()
                        .map(name -> new Field(name, Type.UNTYPED, NOWHERE))
                        .toList())
                .where("v <> 0");
    }

    static Steps after(Stage earlier) {
        return new Steps(earlier.outputFields());
    }

    Steps latest() {
        stage.latest(List.of(rows.sql("id")), List.of(Casts.ordered(rows.sql("revision"), NOWHERE)), true);
        return this;
    }

    Steps where(String condition) {
        stage.where(Sql.condition(condition, NOWHERE, rows));
        return this;
    }

    /** By the column t, unless the window counts. Null is no window. */
    Steps window(Window window) {
        if (window == null) {
            return this;
        }
        return edges(stage.window(window, window.counts() ? null : Casts.to(Type.TIMESTAMP, rows.sql("t"), NOWHERE)));
    }

    Steps byArrival(Window window) {
        return edges(stage.window(window, null));
    }

    Steps carry(Window window) {
        return edges(stage.carry(window, rows.sql("window_start")));
    }

    private Steps edges(Stage.Windowing windowing) {
        return output("window_start", windowing.start()).output("window_end", windowing.end());
    }

    Steps key(String name, String value) {
        return output(name, stage.key(name, rows.sql(value)));
    }

    /** The four results that {@link Group} has. */
    Steps summing(String value) {
        return output("n", groups.sql("count(*)"))
                .output("total", groups.sql("sum(" + value + ")"))
                .output("low", groups.sql("min(" + value + ")"))
                .output("high", groups.sql("max(" + value + ")"));
    }

    Steps having(String condition) {
        stage.having(Sql.condition(condition, NOWHERE, groups));
        return this;
    }

    Steps top(int rows, String by) {
        stage.top(rows, groups.sql(by));
        return this;
    }

    Stage build() {
        return stage.build();
    }

    private Steps output(String name, Expression value) {
        groups.known.put(name, value);
        stage.output(name, value);
        return this;
    }

    private final class Names implements Scope {
        final Map<String, Expression> known = new HashMap<>();

        Expression sql(String text) {
            return Sql.compile(text, NOWHERE, this);
        }

        @Override
        public Expression column(List<String> path, Place place) {
            return known.get(path.get(0));
        }

        @Override
        public String parameter(String name, Place place) {
            throw new UnsupportedOperationException();
        }

        @Override
        public boolean isAggregate(String function) {
            return aggregates().contains(function);
        }

        @Override
        public List<String> aggregates() {
            return Folds.names();
        }

        @Override
        public Scope rows(String function, Place place) {
            return rows;
        }

        @Override
        public Expression aggregate(AggregateCall call) {
            return folds.call(call);
        }
    }
}
