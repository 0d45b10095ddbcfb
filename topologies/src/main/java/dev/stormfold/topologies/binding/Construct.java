package dev.stormfold.topologies.binding;

import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.ObjectColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.BadValue;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Calls the constructor of a record for each row. */
final class Construct implements Expression {
    private final Class<?> record;
    private final List<Expression> components;
    private final List<Expression> signs;
    private final String name;
    private final Site site;
    private final int[] primitives;
    private transient @Nullable MethodHandle constructor;

    /**
     * Makes records of columns of objects.
     *
     * @param signs if there are any, the record is null where they all are
     * @param name what the names of the record's input columns start with
     */
    Construct(Class<?> record, List<Expression> components, List<Expression> signs, String name, Site site) {
        this.record = record;
        this.components = List.copyOf(components);
        this.signs = List.copyOf(signs);
        this.name = name;
        this.site = site;
        Class<?>[] types = canonical(record, site).getParameterTypes();
        this.primitives = IntStream.range(0, types.length)
                .filter(i -> types[i].isPrimitive())
                .toArray();
    }

    static Constructor<?> canonical(Class<?> record, Site site) {
        try {
            Constructor<?> constructor = record.getDeclaredConstructor(Arrays.stream(record.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
            JavaTypes.open(constructor, record, site);
            return constructor;
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    /** What a method handle threw. An error is thrown on, since it says nothing about a row. */
    static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException exception ? exception : new IllegalStateException(thrown);
    }

    @Override
    public Type type() {
        return Type.OBJECT;
    }

    @Override
    public Column compute(Batch batch) {
        ObjectColumn[] columns = Call.objects(batch, components);
        Column[] present = signs.stream().map(batch::get).toArray(Column[]::new);
        MethodHandle handle = constructor();
        @Nullable Object[] arguments = new Object[columns.length];
        @Nullable Object[] records = new Object[batch.size()];
        for (int row = 0; row < records.length; row++) {
            if (batch.isRejected(row) || isAbsent(present, row) || lacksPrimitive(batch, columns, row)) {
                continue;
            }
            for (int i = 0; i < columns.length; i++) {
                arguments[i] = columns[i].get(row);
            }
            try {
                records[row] = (Object) handle.invokeExact(arguments);
            } catch (Throwable thrown) {
                new Site("new " + record.getSimpleName() + " in " + site.step(), site.place())
                        .fault(batch, row, "", unchecked(thrown));
            }
        }
        return new ObjectColumn(records);
    }

    private static boolean isAbsent(Column[] signs, int row) {
        for (Column sign : signs) {
            if (!sign.isNull(row)) {
                return false;
            }
        }
        return signs.length > 0;
    }

    private boolean lacksPrimitive(Batch batch, ObjectColumn[] columns, int row) {
        for (int i : primitives) {
            if (columns[i].isNull(row)) {
                RecordComponent component = record.getRecordComponents()[i];
                String problem = "no value for the " + component.getType() + " " + record.getSimpleName() + "."
                        + component.getName() + "; declare it as "
                        + JavaTypes.boxed(component.getType()).getSimpleName()
                        + " to take null";
                site.fault(batch, row, Cell.path(name, component.getName()), new BadValue(problem));
                return true;
            }
        }
        return false;
    }

    private MethodHandle constructor() {
        if (constructor == null) {
            try {
                constructor = MethodHandles.lookup()
                        .unreflectConstructor(canonical(record, site))
                        .asFixedArity()
                        .asType(MethodType.genericMethodType(components.size()))
                        .asSpreader(Object[].class, components.size());
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
        return constructor;
    }
}
