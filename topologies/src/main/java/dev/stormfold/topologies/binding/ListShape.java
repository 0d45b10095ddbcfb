package dev.stormfold.topologies.binding;

import dev.stormfold.core.Place;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.ListColumn;
import dev.stormfold.core.column.ObjectColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Casts;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A list is a list column for each column of its elements, all of the same lengths. */
record ListShape(Shape element) implements Shape {
    @Override
    public void split(Expression objects, String name, Site site, List<Part> parts) {
        Expression lists = new Flatten(objects, site);
        Field item = elementOf(lists);
        List<Part> ofElement = new ArrayList<>();
        element.split(item, name, site, ofElement);
        for (Part part : ofElement) {
            parts.add(new Part(part.name(), new Each(List.of(lists), List.of(item), part.value()), List.class));
        }
    }

    @Override
    public Expression join(Iterator<Expression> columns, Site site) {
        List<Expression> lists = new ArrayList<>();
        List<Field> items = new ArrayList<>();
        // The element takes as many columns as it needs, and sees each as the elements of the next list.
        Iterator<Expression> elements = new Iterator<>() {
            @Override
            public boolean hasNext() {
                return columns.hasNext();
            }

            @Override
            public Expression next() {
                Expression list = columns.next();
                Field item = elementOf(list);
                lists.add(list);
                items.add(item);
                return item;
            }
        };
        return new Gather(new Each(lists, items, element.join(elements, site)));
    }

    @Override
    public Expression read(Cell cell, Site site) {
        return convert(Casts.asList(cell.text(), site.place()), item -> element.read(cell.element(item), site));
    }

    /** Java lists of what a conversion makes of each element of a list column. */
    static Expression convert(Expression lists, UnaryOperator<Expression> toObject) {
        Field item = elementOf(lists);
        return new Gather(new Each(List.of(lists), List.of(item), toObject.apply(item)));
    }

    private static Field elementOf(Expression lists) {
        return new Field(lists.origin(), lists.type().element(), Place.NOWHERE);
    }

    /** Makes a list column of a column of iterables. */
    record Flatten(Expression iterables, Site site) implements Expression {
        @Override
        public Type type() {
            return Type.listOf(Type.OBJECT);
        }

        @Override
        public Column compute(Batch batch) {
            ObjectColumn values = (ObjectColumn) batch.get(iterables);
            List<@Nullable Object> elements = new ArrayList<>(batch.size());
            int[] offsets = new int[batch.size() + 1];
            BitSet nulls = new BitSet();
            for (int row = 0; row < batch.size(); row++) {
                Iterable<?> iterable = (Iterable<?>) values.get(row);
                if (iterable == null) {
                    nulls.set(row);
                } else {
                    try {
                        iterable.forEach(elements::add);
                    } catch (RuntimeException e) {
                        site.fault(batch, row, "", e);
                    }
                }
                offsets[row + 1] = elements.size();
            }
            return new ListColumn(new ObjectColumn(elements.toArray()), offsets, nulls, batch.size());
        }
    }

    /** Computes {@code body} for each element of some lists of the same lengths, which it knows as {@code items}. */
    private record Each(List<Expression> lists, List<Field> items, Expression body) implements Expression {
        @Override
        public Type type() {
            return Type.listOf(body.type());
        }

        @Override
        public Column compute(Batch batch) {
            Batch elements = batch.each(lists.get(0), items.get(0));
            for (int i = 1; i < lists.size(); i++) {
                elements.put(items.get(i), ((ListColumn) batch.get(lists.get(i))).elements());
            }
            ListColumn first = (ListColumn) batch.get(lists.get(0));
            int[] offsets = new int[batch.size() + 1];
            BitSet nulls = new BitSet();
            for (int row = 0; row < batch.size(); row++) {
                offsets[row + 1] = first.end(row);
                nulls.set(row, first.isNull(row));
            }
            return new ListColumn(elements.get(body), offsets, nulls, batch.size());
        }
    }

    /** Makes Java lists of a list column of objects. */
    private record Gather(Expression lists) implements Expression {
        @Override
        public Type type() {
            return Type.OBJECT;
        }

        @Override
        public Column compute(Batch batch) {
            Column column = batch.get(lists);
            Type type = lists.type();
            @Nullable Object[] objects = new Object[batch.size()];
            Arrays.setAll(objects, row -> Values.get(type, column, row));
            return new ObjectColumn(objects);
        }
    }
}
