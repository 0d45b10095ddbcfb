package dev.stormfold.config;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.plan.Folds;
import dev.stormfold.core.plan.StageBuilder;
import dev.stormfold.core.sql.Scope;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What names mean in one stage: for a row before the shuffle, and for a group after it. */
final class StageScope {
    private final InputColumns inputs;
    private final Context context;
    private final Folds folds;
    private final Names elements = new Names();
    private final Names results = new Names();

    StageScope(StageBuilder stage, InputColumns inputs, Context context) {
        this.inputs = inputs;
        this.context = context;
        this.folds = new Folds(stage);
    }

    /** The elements that {@code each} has made so far. They hide input columns of the same name. */
    Names elements() {
        return elements;
    }

    /** The output columns so far. */
    Names results() {
        return results;
    }

    /** The names of a row, for the part of the job that messages call {@code section}. */
    Rows rows(String section) {
        return new Rows(section, "Name it under \"reduce:\". To keep groups by its result, use \"having:\".");
    }

    Base groups() {
        return new Groups();
    }

    /** A scope that remembers the columns that it gave. */
    abstract class Base implements Scope {
        private final IdentityHashMap<Expression, String> given = new IdentityHashMap<>();
        private final Map<List<String>, Expression> byPath = new HashMap<>();

        abstract Expression find(List<String> path, Place place);

        /** The name of an expression that is nothing but a column, or else null. */
        final @Nullable String nameOf(Expression expression) {
            return given.get(expression);
        }

        @Override
        public final Expression column(List<String> path, Place place) {
            Expression column = byPath.computeIfAbsent(path, any -> find(path, place));
            given.put(column, String.join(".", path));
            return column;
        }

        @Override
        public final String parameter(String name, Place place) {
            String value = context.parameters().value(name, place);
            context.logic()
                    .add("parameter " + name + ": " + context.parameters().written(name));
            return value;
        }

        @Override
        public final ZoneId zone() {
            return context.zone();
        }

        @Override
        public final boolean isAggregate(String function) {
            return aggregates().contains(function);
        }

        @Override
        public final List<String> aggregates() {
            return Folds.names();
        }
    }

    final class Rows extends Base {
        private final String section;
        private final String advice;
        private final Map<String, Place> inputsNamed = new HashMap<>();

        private Rows(String section, String advice) {
            this.section = section;
            this.advice = advice;
        }

        /** Where an input column was first named in this scope, or null if it never was. */
        @Nullable
        Place placeOf(String column) {
            return inputsNamed.get(Names.key(column));
        }

        @Override
        Expression find(List<String> path, Place place) {
            Expression element = elements.find(path, place);
            if (element != null) {
                return element;
            }
            inputsNamed.putIfAbsent(Names.key(path.get(0)), place);
            return inputs.get(path, place);
        }

        @Override
        public Scope rows(String function, Place place) {
            throw misplaced(function, place);
        }

        @Override
        public Expression aggregate(AggregateCall call) {
            throw misplaced(call.function(), call.place());
        }

        private JobException misplaced(String function, Place place) {
            return JobException.invalid(
                    place, function + " folds many rows, but " + section + " sees one row at a time\n" + advice);
        }
    }

    private final class Groups extends Base {
        @Override
        Expression find(List<String> path, Place place) {
            Expression result = results.find(path, place);
            if (result != null) {
                return result;
            }
            String name = String.join(".", path);
            List<String> known = results.all();
            throw JobException.invalid(
                    place,
                    Hints.quote(name) + " is neither a key nor an earlier result\n"
                            + (known.isEmpty() ? "" : Hints.choices(name, "names here", known) + "\n")
                            + "To use an input column, add it to the key or put it in a reducer, such as sum or any_value.");
        }

        @Override
        public Scope rows(String function, Place place) {
            return new Rows("the argument of " + function, "To reduce the results of a reducer, use \"stages:\".");
        }

        @Override
        public Expression aggregate(AggregateCall call) {
            return folds.call(call);
        }
    }
}
