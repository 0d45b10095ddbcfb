package dev.stormfold.topologies;

import dev.stormfold.core.plan.Stage;
import dev.stormfold.topologies.binding.JavaTypes;
import dev.stormfold.topologies.binding.Lambda;
import dev.stormfold.topologies.binding.Site;
import dev.stormfold.topologies.binding.Term;
import dev.stormfold.topologies.function.BiMapper;
import dev.stormfold.topologies.function.TriMapper;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keys and values, after {@code map} and before {@code reduce}. */
public final class Pairs<K extends @Nullable Object, V extends @Nullable Object> {
    private final Recipe<Keyed<Term, Term>> pairs;

    Pairs(Recipe<Keyed<Term, Term>> pairs) {
        this.pairs = pairs;
    }

    /** Groups by window as well as by key. The rows' times are those given to {@link Input#time}. */
    public Pairs<Windowed<K>, V> window(Windows windows) {
        Site site = Site.of("window");
        return within(Windowed.class, site, draft -> draft.window(windows.window(), !windows.isByArrival(), site));
    }

    /** Groups each key's values by their number, in the order in which they are read. */
    public Pairs<Counted<K>, V> window(RowWindows windows) {
        Site site = Site.of("window");
        return within(Counted.class, site, draft -> draft.window(windows.window(), false, site));
    }

    /** In a later stage, keeps each row in the window that it is a result of. Otherwise all the windows' rows meet. */
    public Pairs<Windowed<K>, V> sameWindows() {
        Site site = Site.of("sameWindows");
        return within(Windowed.class, site, draft -> draft.carryWindow(site));
    }

    private <W> Pairs<W, V> within(Class<?> wrapper, Site site, Function<Draft, Stage.Windowing> start) {
        return new Pairs<>(pairs.then((draft, pair) -> {
            Stage.Windowing windows = start.apply(draft);
            Class<?> edge = windows.window().counts() ? Long.class : Instant.class;
            List<Term> members = List.of(
                    Term.ofColumn(edge, windows.start(), windows.start().name(), site),
                    Term.ofColumn(edge, windows.end(), windows.end().name(), site),
                    pair.key());
            return new Keyed<>(Term.flat(JavaTypes.of(wrapper, pair.key().type()), members, site), pair.value());
        }));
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
        return reduce(
                site, values -> values.draft().use(lambda).apply("value", values.into(first), values.into(second)));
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
                site,
                values -> values.draft()
                        .use(lambda)
                        .apply("value", values.into(first), values.into(second), values.into(third)));
    }

    /** Fills a record with the results of any number of reducers, in order. Their types are checked while planning. */
    @SafeVarargs
    public final <R extends Record> Results<K, R> reduce(Class<R> record, Reduction<? super V, ?>... reducers) {
        Site site = Site.of("reduce");
        List<Reduction<?, ?>> all = new ArrayList<>();
        for (Reduction<?, ?> reducer : reducers) {
            all.add(reducer);
        }
        return reduce(site, values -> {
            values.draft().note("reduce into", JavaTypes.of(record));
            return Term.record(
                    JavaTypes.of(record), all.stream().map(values::into).toList(), site);
        });
    }

    private <R extends @Nullable Object> Results<K, R> reduce(Site site, Function<Folding, Term> result) {
        return new Results<>(pairs.then(
                (draft, pair) -> new Keyed<>(pair.key(), result.apply(new Folding(draft, pair.value(), null, site)))));
    }

    /** The distinct keys. */
    public Table<K> keys() {
        Site site = Site.of("keys");
        return new Table<>(pairs.then((draft, pair) -> {
            Term key = pair.key();
            if (key.type().hasRawClass(Void.class)) {
                throw site.invalid("one group has no key\nUse map(key), or reduce the group.");
            }
            return List.of(key);
        }));
    }
}
