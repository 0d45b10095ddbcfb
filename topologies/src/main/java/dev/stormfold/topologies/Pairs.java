package dev.stormfold.topologies;

import dev.stormfold.topologies.binding.JavaTypes;
import dev.stormfold.topologies.binding.Lambda;
import dev.stormfold.topologies.binding.Site;
import dev.stormfold.topologies.binding.Term;
import dev.stormfold.topologies.function.BiMapper;
import dev.stormfold.topologies.function.TriMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keys and values, after {@code map} and before {@code reduce}. */
public final class Pairs<K extends @Nullable Object, V extends @Nullable Object> {
    private final Function<Draft, Keyed<Term, Term>> pairs;

    Pairs(Function<Draft, Keyed<Term, Term>> pairs) {
        this.pairs = pairs;
    }

    /** Reduces the values of each key to one result. */
    public <R extends @Nullable Object> Results<K, R> reduce(Reduction<? super V, R> reducer) {
        return reduce(Site.of("reduce"), values -> values.into(reducer));
    }

    /** Reduces them in two ways at once, and combines the results, as {@code Totals::new} would. */
    public <A extends @Nullable Object, B extends @Nullable Object, R extends @Nullable Object> Results<K, R> reduce(
            Reduction<? super V, A> first, Reduction<? super V, B> second, BiMapper<A, B, R> combine) {
        Site site = Site.of("reduce");
        Lambda lambda = new Lambda(combine, site);
        return reduce(site, values -> lambda.apply("value", values.into(first), values.into(second)));
    }

    /** Reduces them in three ways at once. */
    public <
                    A extends @Nullable Object,
                    B extends @Nullable Object,
                    C extends @Nullable Object,
                    R extends @Nullable Object>
            Results<K, R> reduce(
                    Reduction<? super V, A> first,
                    Reduction<? super V, B> second,
                    Reduction<? super V, C> third,
                    TriMapper<A, B, C, R> combine) {
        Site site = Site.of("reduce");
        Lambda lambda = new Lambda(combine, site);
        return reduce(
                site, values -> lambda.apply("value", values.into(first), values.into(second), values.into(third)));
    }

    /** Fills a record with the results of any number of reducers, in order. Their types are checked while planning. */
    @SafeVarargs
    public final <R extends Record> Results<K, R> reduce(Class<R> record, Reduction<? super V, ?>... reducers) {
        Site site = Site.of("reduce");
        List<Reduction<?, ?>> all = new ArrayList<>();
        for (Reduction<?, ?> reducer : reducers) {
            all.add(reducer);
        }
        return reduce(
                site,
                values -> Term.record(
                        JavaTypes.of(record), all.stream().map(values::into).toList(), site));
    }

    private <R extends @Nullable Object> Results<K, R> reduce(Site site, Function<Folding, Term> result) {
        return new Results<>(draft -> {
            Keyed<Term, Term> pair = pairs.apply(draft);
            return new Keyed<>(pair.key(), result.apply(new Folding(draft, pair.value(), null, site)));
        });
    }

    /** The distinct keys. */
    public Table<K> keys() {
        Site site = Site.of("keys");
        return new Table<>(draft -> {
            Term key = pairs.apply(draft).key();
            if (key.type().hasRawClass(Void.class)) {
                throw site.invalid("one group has no key\nUse map(key), or reduce the group.");
            }
            return List.of(key);
        });
    }
}
