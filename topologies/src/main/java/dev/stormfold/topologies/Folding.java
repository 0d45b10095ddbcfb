package dev.stormfold.topologies;

import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.expression.Logic;
import dev.stormfold.core.sql.Scope;
import dev.stormfold.topologies.binding.Lambda;
import dev.stormfold.topologies.binding.Site;
import dev.stormfold.topologies.binding.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values on their way into a reducer, while a job is planned.
 *
 * @param filter which rows' values count, or null for all
 * @param site the {@code reduce} step
 */
record Folding(Draft draft, Term value, @Nullable Expression filter, Site site) {
    Folding of(Term other) {
        return new Folding(draft, other, filter, site);
    }

    /** The result of a lambda for a value. */
    Term apply(Lambda lambda, Term argument) {
        return draft.use(lambda).apply("value", argument);
    }

    /** A value as the one column that a built-in reducer takes. */
    Expression column(Term of) {
        draft.carries(of);
        return of.column();
    }

    Folding where(Lambda test) {
        Expression condition = draft.use(test).test(value);
        return new Folding(draft, value, filter == null ? condition : Logic.and(filter, condition), site);
    }

    /** Adds a reducer to the stage, and returns its result. */
    Term into(Reduction<?, ?> reduction) {
        if (reduction instanceof BuiltIn<?, ?> builtIn) {
            return builtIn.result().apply(this);
        }
        UserAggregate aggregate = new UserAggregate((Reducer<?, ?, ?>) reduction, site);
        draft.stage().runsLambdas();
        draft.note("reduce with", reduction);
        Field result = draft.stage().fold("value", aggregate, List.of(value.objects()), filter);
        return new Term(result, aggregate.resultType(), "value", site);
    }

    /** Folds with one of SQL's aggregates. */
    Expression call(String function, boolean distinct, Expression... arguments) {
        draft.note("reduce with", distinct ? function + " distinct" : function);
        List<String> texts = new ArrayList<>();
        for (Expression argument : arguments) {
            texts.add(draft.identify(argument));
        }
        if (filter != null) {
            texts.add(draft.identify(filter));
        }
        return draft.folds()
                .call(new Scope.AggregateCall(function, distinct, List.of(arguments), filter, texts, site.place()));
    }
}
