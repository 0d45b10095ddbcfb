package dev.stormfold.topologies.binding;

import dev.stormfold.core.Hints;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.column.ObjectColumn;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.BadValue;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Casts;
import dev.stormfold.core.expression.Expression;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The Java types that are one column each. No conversion loses anything, except to the nearest float or double. */
enum Scalar implements Shape {
    STRING(Type.Kind.TEXT, String.class),
    CHARACTER(Type.Kind.TEXT, Character.class),
    BOOLEAN(Type.Kind.BOOLEAN, Boolean.class),
    BYTE(Type.Kind.NUMBER, Byte.class),
    SHORT(Type.Kind.NUMBER, Short.class),
    INT(Type.Kind.NUMBER, Integer.class),
    LONG(Type.Kind.NUMBER, Long.class),
    FLOAT(Type.Kind.NUMBER, Float.class),
    DOUBLE(Type.Kind.NUMBER, Double.class),
    BIG_INTEGER(Type.Kind.NUMBER, BigInteger.class),
    BIG_DECIMAL(Type.Kind.NUMBER, BigDecimal.class),
    DATE(Type.Kind.DATE, LocalDate.class),
    DATE_TIME(Type.Kind.TIMESTAMP, LocalDateTime.class),
    INSTANT(Type.Kind.TIMESTAMP, Instant.class);

    private final Type.Kind kind;
    private final Class<?> javaClass;

    Scalar(Type.Kind kind, Class<?> javaClass) {
        this.kind = kind;
        this.javaClass = javaClass;
    }

    static @Nullable Scalar of(Class<?> boxed) {
        for (Scalar scalar : values()) {
            if (scalar.javaClass == boxed) {
                return scalar;
            }
        }
        return null;
    }

    @Override
    public void split(Expression objects, String name, Site site, List<Part> parts) {
        parts.add(new Part(name, column(objects, site), javaClass));
    }

    @Override
    public Expression join(Iterator<Expression> columns, Site site) {
        return new ToObjects(this, columns.next(), "", site);
    }

    @Override
    public Expression read(Cell cell, Site site) {
        return new ToObjects(this, Casts.to(type(), cell.text(), site.place()), cell.name(), site);
    }

    Expression column(Expression objects, Site site) {
        return new ToColumn(type(), objects, site);
    }

    private Type type() {
        return switch (kind) {
            case TEXT -> Type.TEXT;
            case BOOLEAN -> Type.BOOLEAN;
            case DATE -> Type.DATE;
            case TIMESTAMP -> Type.TIMESTAMP;
            default -> Type.NUMBER;
        };
    }

    private Object get(Column column, int row, int places) {
        if (column instanceof TextColumn texts) {
            return this == STRING ? texts.string(row) : character(texts.string(row));
        }
        NumberColumn numbers = (NumberColumn) column;
        return switch (this) {
            case BOOLEAN -> numbers.isTrue(row);
            case BYTE -> (byte) Numbers.whole(numbers, row, Byte.MAX_VALUE, "a byte");
            case SHORT -> (short) Numbers.whole(numbers, row, Short.MAX_VALUE, "a short");
            case INT -> (int) Numbers.whole(numbers, row, Integer.MAX_VALUE, "an int");
            case LONG -> Numbers.whole(numbers, row, Long.MAX_VALUE, "a long");
            case FLOAT -> Numbers.nearestFloat(numbers.decimal(row));
            case DOUBLE -> Numbers.nearestDouble(numbers.decimal(row));
            case BIG_INTEGER -> Numbers.whole(numbers.decimal(row), "a BigInteger");
            case DATE -> LocalDate.ofEpochDay(numbers.digits(row));
            case DATE_TIME -> LocalDateTime.ofInstant(instant(numbers, row), ZoneOffset.UTC);
            case INSTANT -> instant(numbers, row);
            default -> Numbers.shortest(numbers, row, places);
        };
    }

    private static Instant instant(NumberColumn numbers, int row) {
        return Instant.EPOCH.plus(numbers.digits(row), ChronoUnit.MICROS);
    }

    private static char character(String text) {
        if (text.length() != 1) {
            throw new BadValue(Hints.quote(text) + " is not one char; declare a String");
        }
        return text.charAt(0);
    }

    private record ToObjects(Scalar scalar, Expression from, String column, Site site) implements Expression {
        @Override
        public Type type() {
            return Type.OBJECT;
        }

        @Override
        public Column compute(Batch batch) {
            Column values = batch.get(from);
            int places = from.type().places();
            @Nullable Object[] objects = new Object[batch.size()];
            for (int row = 0; row < objects.length; row++) {
                try {
                    objects[row] = values.isNull(row) ? null : scalar.get(values, row, places);
                } catch (BadValue e) {
                    site.fault(batch, row, column, e);
                }
            }
            return new ObjectColumn(objects);
        }
    }

    private record ToColumn(Type type, Expression from, Site site) implements Expression {
        @Override
        public Column compute(Batch batch) {
            ObjectColumn objects = (ObjectColumn) batch.get(from);
            return type.isText() ? texts(batch, objects) : numbers(batch, objects);
        }

        private Column texts(Batch batch, ObjectColumn objects) {
            TextColumn.Builder texts = new TextColumn.Builder(batch.size());
            for (int row = 0; row < batch.size(); row++) {
                Object value = objects.get(row);
                if (value == null) {
                    texts.addNull();
                } else if (isUnicode(value.toString())) {
                    texts.add(value.toString());
                } else {
                    texts.addNull();
                    site.fault(
                            batch,
                            row,
                            "",
                            new BadValue("the text has half a surrogate pair; cut it between code points"));
                }
            }
            return texts.build();
        }

        private static boolean isUnicode(String text) {
            for (int i = 0; i < text.length(); i++) {
                if (Character.isSurrogate(text.charAt(i)) && Character.isBmpCodePoint(text.codePointAt(i++))) {
                    return false;
                }
            }
            return true;
        }

        private Column numbers(Batch batch, ObjectColumn objects) {
            NumberColumn numbers = new NumberColumn(batch.size());
            for (int row = 0; row < batch.size(); row++) {
                try {
                    set(numbers, row, objects.get(row));
                } catch (BadValue e) {
                    site.fault(batch, row, "", e);
                }
            }
            return numbers;
        }

        private static void set(NumberColumn numbers, int row, @Nullable Object value) {
            if (value instanceof Number number) {
                Numbers.set(numbers, row, number);
            } else if (value instanceof Boolean truth) {
                numbers.set(row, truth);
            } else if (value instanceof LocalDate date) {
                numbers.set(row, date.toEpochDay(), 0);
            } else if (value instanceof LocalDateTime time) {
                numbers.set(row, micros(time.toInstant(ZoneOffset.UTC)), 0);
            } else if (value instanceof Instant instant) {
                numbers.set(row, micros(instant), 0);
            }
        }

        private static long micros(Instant instant) {
            if (instant.getNano() % 1000 != 0) {
                throw new BadValue(instant + " is finer than a microsecond; use truncatedTo(ChronoUnit.MICROS)");
            }
            if (Math.abs(instant.getEpochSecond()) >= Long.MAX_VALUE / 1_000_000) {
                throw new BadValue(instant + " is over 292,000 years away; use null for no time");
            }
            return Values.micros(instant);
        }
    }
}
