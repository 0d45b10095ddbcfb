package dev.stormfold.topologies;

import dev.stormfold.bolts.interop.ChangedRow;
import dev.stormfold.bolts.interop.ListenerOutput;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.plan.Outlet;
import dev.stormfold.topologies.binding.Lambda;
import dev.stormfold.topologies.binding.Site;
import dev.stormfold.topologies.binding.Term;
import dev.stormfold.topologies.function.BiMapper;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A result for each key. Its columns are those of the key and then those of the result. An exception in one of its
 * lambdas stops the job.
 */
public final class Results<K extends @Nullable Object, R extends @Nullable Object> extends Table<Keyed<K, R>> {
    private final Recipe<Keyed<Term, Term>> groups;

    Results(Recipe<Keyed<Term, Term>> groups) {
        super(groups.then((draft, group) -> List.of(group.key(), group.value())));
        this.groups = groups;
    }

    /** Replaces each key's result. */
    public <S extends @Nullable Object> Results<K, S> finalize(BiMapper<? super K, ? super R, S> function) {
        Lambda lambda = new Lambda(function, Site.of("finalize"));
        return new Results<>(groups.then((draft, group) -> new Keyed<>(group.key(), apply(lambda, draft, group))));
    }

    /** Keeps the groups that meet a condition. */
    public Results<K, R> having(BiMapper<? super K, ? super R, Boolean> condition) {
        Site site = Site.of("having");
        Lambda lambda = new Lambda(condition, site);
        return new Results<>(groups.then((draft, group) -> {
            draft.having(draft.use(lambda).test(group.key(), group.value()), site);
            return group;
        }));
    }

    /** Keeps the groups with the largest results, largest first, in each window. Ties go by key, and nulls come last. */
    public Results<K, R> top(int rows) {
        return top(rows, Site.of("top"), (draft, group) -> group.value());
    }

    /** Keeps the groups for which a function is largest. Records compare by each component in turn. */
    public <B extends @Nullable Object> Results<K, R> top(int rows, BiMapper<? super K, ? super R, B> by) {
        Site site = Site.of("top");
        Lambda lambda = new Lambda(by, site);
        return top(rows, site, (draft, group) -> apply(lambda, draft, group));
    }

    private Results<K, R> top(int rows, Site site, BiFunction<Draft, Keyed<Term, Term>, Term> by) {
        if (rows < 1) {
            throw site.invalid("cannot keep " + rows + " rows\nAsk for 1 or more.");
        }
        return new Results<>(groups.then((draft, group) -> {
            draft.top(rows, by.apply(draft, group).column(), site);
            return group;
        }));
    }

    /** Makes the whole output row of each key and result. The rows keep their order. */
    public <T extends @Nullable Object> Table<T> rows(BiMapper<? super K, ? super R, T> function) {
        Lambda lambda = new Lambda(function, Site.of("rows"));
        return new Table<>(groups.then((draft, group) -> List.of(apply(lambda, draft, group))));
    }

    /** The results without their keys. */
    public Table<R> values() {
        return new Table<>(groups.then((draft, group) -> List.of(group.value())));
    }

    /**
     * Plans a job that tells a listener in this JVM of what changed, a refresh at a time and on one of the job's threads.
     * A bounded job calls it once, with the whole result. After a crash, a job with state may repeat some refreshes.
     */
    public Job listen(Consumer<List<Update<K, R>>> listener) {
        Site site = Site.of("listen");
        return Job.writing(planner -> {
            Planner.Ending ending = planner.end(this, true, site);
            RowReader reader = RowReader.of(ending, site);
            Output output = new ListenerOutput(changes -> {
                List<Update<K, R>> updates =
                        changes.stream().map(row -> update(reader, row)).toList();
                try {
                    listener.accept(updates);
                } catch (RuntimeException e) {
                    throw site.failed(e);
                }
            });
            return new Outlet(ending.node(), output);
        });
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // The reader makes this table's rows, which are never null.
    private Update<K, R> update(RowReader reader, ChangedRow change) {
        Keyed<K, R> row = (Keyed<K, R>) reader.read(change.values());
        return new Update<>(row.key(), change.deleted() ? null : row.value(), change.deleted(), change.closed());
    }

    private static Term apply(Lambda lambda, Draft draft, Keyed<Term, Term> group) {
        return draft.use(lambda).apply("value", group.key(), group.value());
    }
}
