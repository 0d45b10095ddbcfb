package dev.stormfold.topologies;

import dev.stormfold.core.expression.Field;
import dev.stormfold.topologies.binding.Lambda;
import dev.stormfold.topologies.binding.Part;
import dev.stormfold.topologies.binding.Site;
import dev.stormfold.topologies.binding.Term;
import dev.stormfold.topologies.function.Mapper;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rows on their way to {@code map}. A flow is immutable: each step returns a new one, so it may be used in many jobs.
 *
 * <p>A row for which a lambda throws is a bad row. It stops the job, or goes to the {@linkplain Job#rejects rejects}.
 */
public final class Flow<T extends @Nullable Object> {
    private final Function<Draft, Term> rows;

    Flow(Function<Draft, Term> rows) {
        this.rows = rows;
    }

    /** Keeps the rows that meet a condition. */
    public Flow<T> filter(Mapper<? super T, Boolean> condition) {
        Lambda lambda = new Lambda(condition, Site.of("filter"));
        return new Flow<>(draft -> {
            Term row = rows.apply(draft);
            draft.stage().where(lambda.test(row));
            return row;
        });
    }

    /** Replaces each row with another, which may be of any type. */
    public <U extends @Nullable Object> Flow<U> transform(Mapper<? super T, U> function) {
        Lambda lambda = new Lambda(function, Site.of("transform"));
        return new Flow<>(draft -> lambda.apply("value", rows.apply(draft)));
    }

    /** Replaces each row with any number of others, such as a line with its {@linkplain Text#words words}. */
    public <U extends @Nullable Object> Flow<U> flatMap(Mapper<? super T, ? extends Iterable<U>> function) {
        Lambda lambda = new Lambda(function, Site.of("flatMap"));
        return new Flow<>(draft -> {
            Term row = rows.apply(draft);
            return lambda.each(draft.stage(), row);
        });
    }

    /** Makes a key and a value of each row. A key of several columns is a record, and a null key is a group. */
    public <K extends @Nullable Object, V extends @Nullable Object> Pairs<K, V> map(
            Mapper<? super T, K> key, Mapper<? super T, V> value) {
        Site site = Site.of("map");
        Lambda toKey = new Lambda(key, site);
        Lambda toValue = new Lambda(value, site);
        return new Pairs<>(draft -> {
            Term row = rows.apply(draft);
            return pair(
                    draft, toKey.apply("key", row), toValue.apply("value", row).computedIn(draft.stage()), site);
        });
    }

    /** Makes a key of each row. The value is the row itself. */
    public <K extends @Nullable Object> Pairs<K, T> map(Mapper<? super T, K> key) {
        Site site = Site.of("map");
        Lambda toKey = new Lambda(key, site);
        return new Pairs<>(draft -> {
            Term row = rows.apply(draft).orOfType(toKey.argumentType());
            return pair(draft, toKey.apply("key", row), row, site);
        });
    }

    /** Puts all the rows in one group, whose key is null and has no column. It gives one result even with no rows. */
    public Pairs<Void, T> oneGroup() {
        Site site = Site.of("oneGroup");
        return new Pairs<>(draft -> {
            Term row = rows.apply(draft);
            return pair(draft, Term.nothing(site), row.computedIn(draft.stage()), site);
        });
    }

    /** Groups by the key, and returns it as a group has it, beside the value that each row has. */
    private static Keyed<Term, Term> pair(Draft draft, Term key, Term value, Site site) {
        List<Field> fields = new ArrayList<>();
        for (Part part : key.parts()) {
            fields.add(draft.stage().key(part.name(), part.value()));
        }
        return new Keyed<>(key.from(fields, site), value);
    }
}
