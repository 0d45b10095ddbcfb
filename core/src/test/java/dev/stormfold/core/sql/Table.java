package dev.stormfold.core.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Printer;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Casts;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Fault;
import dev.stormfold.core.expression.Field;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Some rows of untyped columns, and the scope in which to run expressions over them. */
final class Table implements Scope {
    static final Place PLACE = new Place("job.yaml", 3, 10);

    final List<AggregateCall> calls = new ArrayList<>();
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final List<Column> columns = new ArrayList<>();
    private final Map<String, String> parameters = new HashMap<>();
    private int size = 1;
    private Batch last;
    private ZoneId zone = ZoneOffset.UTC;

    /** The value of an expression that needs no column, as it prints. */
    static String eval(String sql) {
        return new Table().run(sql).get(0);
    }

    Table with(String name, String... values) {
        return with(name, Arrays.asList(values));
    }

    Table with(String name, List<?> values) {
        fields.put(name, new Field(name, Type.UNTYPED, PLACE));
        columns.add(Values.column(
                Type.UNTYPED,
                values.stream().map(value -> Objects.toString(value, null)).toArray()));
        size = values.size();
        return this;
    }

    Table withParameter(String name, String value) {
        parameters.put(name, value);
        return this;
    }

    Table in(ZoneId other) {
        zone = other;
        return this;
    }

    @Override
    public ZoneId zone() {
        return zone;
    }

    Expression compile(String sql) {
        return Sql.compile(sql, PLACE, this);
    }

    Batch batch() {
        return new Batch(size, List.copyOf(fields.values()), columns);
    }

    /** The printed values of an expression that rejects no row. */
    List<String> run(String sql) {
        List<String> values = runWithFaults(sql);
        assertThat(faults()).as(sql).isEmpty();
        return values;
    }

    /** Runs a serialized copy, as a task would. */
    List<String> runWithFaults(String sql) {
        List<Expression> plan = new ArrayList<>(fields.values());
        plan.add(compile(sql));
        List<Expression> copy = copy(plan);
        Expression expression = copy.remove(copy.size() - 1);
        last = new Batch(size, copy.stream().map(Field.class::cast).toList(), columns);
        Column column = last.get(expression);
        assertThat(column.size()).isEqualTo(size);
        List<String> printed = new ArrayList<>();
        for (int row = 0; row < size; row++) {
            ByteWriter out = new ByteWriter();
            Printer.print(expression.type(), column, row, out);
            printed.add(column.isNull(row) ? null : new String(out.toArray(), UTF_8));
        }
        return printed;
    }

    Map<Integer, Fault> faults() {
        return last.faults();
    }

    @SuppressWarnings("unchecked")
    private static <T> T copy(T plan) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(plan);
            out.flush();
            return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public Expression column(List<String> path, Place place) {
        Field field = fields.get(path.get(0));
        if (field == null) {
            throw JobException.invalid(place, "no column " + Hints.quote(path.get(0)));
        }
        return Casts.member(field, path.subList(1, path.size()), place);
    }

    @Override
    public String parameter(String name, Place place) {
        if (!parameters.containsKey(name)) {
            throw JobException.invalid(place, "no parameter " + name);
        }
        return parameters.get(name);
    }

    @Override
    public boolean isAggregate(String function) {
        return aggregates().contains(function);
    }

    @Override
    public List<String> aggregates() {
        return List.of("count", "sum", "max_by");
    }

    @Override
    public Scope rows(String function, Place place) {
        return this;
    }

    @Override
    public Expression aggregate(AggregateCall call) {
        calls.add(call);
        return new Field(call.function(), Type.NUMBER, call.place());
    }
}
