package dev.stormfold.topologies.binding;

import com.fasterxml.jackson.databind.JavaType;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.topologies.function.Mapper;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record is a hidden column that tells it from null, and then the columns of its components. */
final class RecordShape implements Shape {
    private final Class<?> type;
    private final RecordComponent[] components;
    private final List<Shape> shapes = new ArrayList<>();

    RecordShape(JavaType record, int depth, Site site) {
        type = record.getRawClass();
        components = type.getRecordComponents();
        for (RecordComponent component : components) {
            String path = type.getSimpleName() + "." + component.getName();
            shapes.add(Shape.of(JavaTypes.member(record, component.getGenericType()), path, depth + 1, site));
        }
    }

    @Override
    public void split(Expression objects, String name, Site site, List<Part> parts) {
        parts.add(Part.hidden(new Present(objects)));
        for (int i = 0; i < components.length; i++) {
            Expression values = new Call(new Accessor(type, i, site), objects, site);
            shapes.get(i).split(values, Cell.path(name, components[i].getName()), site, parts);
        }
    }

    @Override
    public Expression join(Iterator<Expression> columns, Site site) {
        Expression present = columns.next();
        List<Expression> values = new ArrayList<>();
        for (Shape shape : shapes) {
            values.add(shape.join(columns, site));
        }
        return new Construct(type, values, List.of(present), "", site);
    }

    @Override
    public Expression read(Cell cell, Site site) {
        List<Expression> values = new ArrayList<>();
        for (int i = 0; i < components.length; i++) {
            values.add(shapes.get(i).read(cell.member(components[i].getName(), isNullable(components[i])), site));
        }
        return new Construct(type, values, cell.signs(), cell.name(), site);
    }

    /** Any library's annotation of that name will do, on the type or on the component. */
    private static boolean isNullable(RecordComponent component) {
        return Stream.of(component.getAnnotatedType(), component.getAccessor())
                .flatMap(annotated -> Arrays.stream(annotated.getAnnotations()))
                .anyMatch(annotation ->
                        annotation.annotationType().getSimpleName().equals("Nullable"));
    }

    /** True for an object, and null for null, which sorts last. */
    private record Present(Expression objects) implements Expression {
        @Override
        public Type type() {
            return Type.BOOLEAN;
        }

        @Override
        public Column compute(Batch batch) {
            Column values = batch.get(objects);
            NumberColumn present = new NumberColumn(batch.size());
            for (int row = 0; row < batch.size(); row++) {
                if (!values.isNull(row)) {
                    present.set(row, true);
                }
            }
            return present;
        }
    }

    /** Reads a component's field, since an accessor may be overridden to give what the constructor would not take. */
    @SuppressWarnings("NullAway") // It does not read the nullness of type arguments.
    private static final class Accessor implements Mapper<@Nullable Object, @Nullable Object> {
        private final Class<?> type;
        private final int index;
        private final Site site;
        private transient @Nullable MethodHandle getter;

        Accessor(Class<?> type, int index, Site site) {
            this.type = type;
            this.index = index;
            this.site = site;
        }

        @Override
        public @Nullable Object apply(@Nullable Object record) throws ReflectiveOperationException {
            if (record == null) {
                return null;
            }
            if (getter == null) {
                java.lang.reflect.Field field = type.getDeclaredField(type.getRecordComponents()[index].getName());
                JavaTypes.open(field, type, site);
                getter = MethodHandles.lookup().unreflectGetter(field).asType(MethodType.genericMethodType(1));
            }
            try {
                return (Object) getter.invokeExact(record);
            } catch (Throwable thrown) {
                throw Construct.unchecked(thrown);
            }
        }
    }
}
