package dev.stormfold.topologies;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.column.NumberText;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Fault;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.topologies.binding.JavaTypes;
import dev.stormfold.topologies.binding.Part;
import dev.stormfold.topologies.binding.Site;
import dev.stormfold.topologies.binding.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a stage ends with, sorted by key or by {@code top}. Write them, collect them as a {@link Query}, or take
 * them on to another stage.
 */
public sealed class Table<T extends @Nullable Object> implements Query<T> permits Results {
    /** One value that is the whole row, or a key and a result. */
    private final Function<Draft, List<Term>> values;

    private volatile @Nullable Reader reader;

    Table(Function<Draft, List<Term>> values) {
        this.values = values;
    }

    /** Names all the columns, in order. */
    public Table<T> columns(String... names) {
        Site site = Site.of("columns");
        List<String> given = List.of(names);
        return new Table<>(values.andThen(row -> {
            List<String> present = names(row);
            if (present.size() != given.size()) {
                throw site.invalid("there are " + present.size() + " columns, not " + given.size()
                        + "\nGive a name for each of: " + String.join(", ", present) + ".");
            }
            if (given.contains("")) {
                throw site.invalid("a name may not be empty");
            }
            Iterator<String> next = given.iterator();
            return change(row, part -> new Part(next.next(), part.value()));
        }));
    }

    /** Gives a column of numbers at least this many decimal places, so that 3700 is 3700.00. It rounds nothing. */
    public Table<T> places(String column, int places) {
        Site site = Site.of("places");
        if (places < 0 || places > NumberText.LIMIT) {
            throw site.invalid("there may be from 0 to " + NumberText.LIMIT + " places, not " + places);
        }
        return new Table<>(values.andThen(row -> {
            if (!names(row).contains(column)) {
                throw site.invalid(
                        "no column " + Hints.quote(column) + "\n" + Hints.choices(column, "columns", names(row)));
            }
            return change(row, part -> part.name().equals(column) ? part.withPlaces(places, site) : part);
        }));
    }

    /** Starts another stage, whose rows are these. */
    public Flow<T> then() {
        Site site = Site.of("then");
        return new Flow<>(draft -> whole(draft.handOver(values.apply(draft), site), site));
    }

    /** Plans the job: finds its input files, and refuses a type or a name that will not do. */
    public Job write(Sink sink) {
        Site site = Site.of("write");
        Draft draft = new Draft();
        List<Term> row = values.apply(draft);
        List<String> names = names(row);
        if (names.isEmpty()) {
            throw site.invalid("there are no columns\nGive the record a component.");
        }
        for (Part part : shown(row)) {
            if (Collections.frequency(names, part.name()) > 1) {
                throw site.invalid("two columns are named " + Hints.quote(part.name())
                        + "\nName them with columns(...), or make the whole row with rows((key, result) -> ...).");
            }
            draft.stage().output(part.name(), part.value());
        }
        draft.nextStage();
        return Job.of(draft.plan(sink.output()));
    }

    /** These rows as a query with settings, as in {@code with(job -> job.parallelism(4).rejects("bad.csv"))}. */
    public Query<T> with(UnaryOperator<Job> settings) {
        return new Planned<>(settings.apply(Job.of(plan())).plan(), this);
    }

    @Override
    public Plan plan() {
        Site site = Site.of("collect");
        Draft draft = new Draft();
        Term row = whole(draft.handOver(values.apply(draft), site), site);
        reader = new Reader(draft.stage().build().inputs(), row.objects());
        return draft.plan(new Output.Caller());
    }

    @Override
    @SuppressWarnings({"unchecked", "NullAway"}) // The reader makes a T, which is null only if T allows that.
    public T toObject(List<@Nullable Object> row) {
        if (reader == null) {
            plan();
        }
        return (T) reader.read(row);
    }

    private static Term whole(List<Term> row, Site site) {
        return row.size() == 1
                ? row.get(0)
                : Term.record(
                        JavaTypes.of(Keyed.class, row.get(0).type(), row.get(1).type()), row, site);
    }

    private static List<Part> shown(List<Term> row) {
        return row.stream()
                .flatMap(value -> value.parts().stream())
                .filter(Part::shown)
                .toList();
    }

    private static List<String> names(List<Term> row) {
        return shown(row).stream().map(Part::name).toList();
    }

    /** Changes the columns that are shown, in order. */
    private static List<Term> change(List<Term> row, UnaryOperator<Part> change) {
        List<Term> changed = new ArrayList<>();
        for (Term value : row) {
            List<Part> parts = new ArrayList<>(value.parts());
            parts.replaceAll(part -> part.shown() ? change.apply(part) : part);
            changed.add(value.withParts(parts));
        }
        return changed;
    }

    /** Makes objects of the output as a next stage would. */
    private record Reader(List<Field> fields, Expression objects) {
        @Nullable
        Object read(List<@Nullable Object> row) {
            Batch batch = new Batch(1);
            for (int i = 0; i < fields.size(); i++) {
                batch.put(fields.get(i), Values.column(fields.get(i).type(), new Object[] {row.get(i)}));
            }
            Object object = Values.get(Type.OBJECT, batch.get(objects), 0);
            Fault fault = batch.faults().get(0);
            if (fault != null) {
                throw fault.thrown() == null
                        ? JobException.failed(fault.cause())
                        : JobException.failed(fault.cause(), fault.thrown());
            }
            return object;
        }
    }

    private record Planned<T extends @Nullable Object>(Plan plan, Query<T> rows) implements Query<T> {
        @Override
        public T toObject(List<@Nullable Object> row) {
            return rows.toObject(row);
        }
    }
}
