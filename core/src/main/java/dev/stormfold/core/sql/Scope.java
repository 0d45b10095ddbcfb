package dev.stormfold.core.sql;

import dev.stormfold.core.Place;
import dev.stormfold.core.expression.Expression;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the names in an expression mean. Each method throws a {@code JobException} for a name that it cannot give. */
public interface Scope {
    /**
     * A column, by the parts of its name: {@code user.name} has two. The same name gives the same expression each time.
     */
    Expression column(List<String> path, Place place);

    /** The value of {@code ${name}}. */
    String parameter(String name, Place place);

    /** The zone of times that are written with no offset, and in which functions see them. */
    default ZoneId zone() {
        return ZoneOffset.UTC;
    }

    /** Whether a function, named in lower case, is an aggregate. */
    boolean isAggregate(String function);

    /** The names of the aggregates, for hints. */
    List<String> aggregates();

    /** The scope of an aggregate's arguments and filter. */
    Scope rows(String function, Place place);

    /** The result of an aggregate for a group. */
    Expression aggregate(AggregateCall call);

    /**
     * Such as {@code count(distinct x) filter (where y > 0)}.
     *
     * @param function in lower case
     * @param arguments none for {@code *}
     * @param filter a boolean expression
     * @param texts the arguments and then the filter in a canonical spelling, so that equal calls can share their work
     */
    record AggregateCall(
            String function,
            boolean distinct,
            List<Expression> arguments,
            @Nullable Expression filter,
            List<String> texts,
            Place place) {}
}
