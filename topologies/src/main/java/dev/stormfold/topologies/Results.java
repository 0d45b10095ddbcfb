package dev.stormfold.topologies;

import dev.stormfold.topologies.binding.Lambda;
import dev.stormfold.topologies.binding.Site;
import dev.stormfold.topologies.binding.Term;
import dev.stormfold.topologies.function.BiMapper;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A result for each key. Its columns are those of the key and then those of the result. An exception in one of its
 * lambdas stops the job.
 */
public final class Results<K extends @Nullable Object, R extends @Nullable Object> extends Table<Keyed<K, R>> {
    private final Function<Draft, Keyed<Term, Term>> groups;

    Results(Function<Draft, Keyed<Term, Term>> groups) {
        super(groups.andThen(group -> List.of(group.key(), group.value())));
        this.groups = groups;
    }

    /** Replaces each key's result. */
    public <S extends @Nullable Object> Results<K, S> finalize(BiMapper<? super K, ? super R, S> function) {
        Lambda lambda = new Lambda(function, Site.of("finalize"));
        return new Results<>(
                groups.andThen(group -> new Keyed<>(group.key(), lambda.apply("value", group.key(), group.value()))));
    }

    /** Keeps the groups that meet a condition. */
    public Results<K, R> having(BiMapper<? super K, ? super R, Boolean> condition) {
        Site site = Site.of("having");
        Lambda lambda = new Lambda(condition, site);
        return new Results<>(draft -> {
            Keyed<Term, Term> group = groups.apply(draft);
            draft.having(lambda.test(group.key(), group.value()), site);
            return group;
        });
    }

    /** Keeps the groups with the largest results, largest first. Ties go by key, and nulls come last. */
    public Results<K, R> top(int rows) {
        return top(rows, Site.of("top"), Keyed::value);
    }

    /** Keeps the groups for which a function is largest. Records compare by each component in turn. */
    public <B extends @Nullable Object> Results<K, R> top(int rows, BiMapper<? super K, ? super R, B> by) {
        Site site = Site.of("top");
        Lambda lambda = new Lambda(by, site);
        return top(rows, site, group -> lambda.apply("value", group.key(), group.value()));
    }

    private Results<K, R> top(int rows, Site site, Function<Keyed<Term, Term>, Term> by) {
        if (rows < 1) {
            throw site.invalid("cannot keep " + rows + " rows\nAsk for 1 or more.");
        }
        return new Results<>(draft -> {
            Keyed<Term, Term> group = groups.apply(draft);
            draft.top(rows, by.apply(group).column(), site);
            return group;
        });
    }

    /** Makes the whole output row of each key and result. The rows keep their order. */
    public <T extends @Nullable Object> Table<T> rows(BiMapper<? super K, ? super R, T> function) {
        Lambda lambda = new Lambda(function, Site.of("rows"));
        return new Table<>(groups.andThen(group -> List.of(lambda.apply("value", group.key(), group.value()))));
    }

    /** The results without their keys. */
    public Table<R> values() {
        return new Table<>(groups.andThen(group -> List.of(group.value())));
    }
}
