package dev.stormfold.bolts.interop;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.output.ChangeSink;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.RowSink;
import dev.stormfold.core.output.Schema;
import dev.stormfold.core.run.Run;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** A job's results as plain tuples, which its sink bolt emits: {@code upsert} or {@code delete}, then the columns. */
public final class TupleOutput implements Output.External {
    private static final String OP = "op";

    private static final Map<Class<?>, Function<BigDecimal, Object>> NUMBERS = Map.of(
            Byte.class, BigDecimal::byteValueExact,
            Short.class, BigDecimal::shortValueExact,
            Integer.class, BigDecimal::intValueExact,
            Long.class, BigDecimal::longValueExact,
            Float.class, BigDecimal::floatValue,
            Double.class, BigDecimal::doubleValue,
            BigInteger.class, BigDecimal::toBigIntegerExact);

    private final @Nullable String stream;
    private final transient @Nullable IRichBolt consumer;
    private final List<String> names;
    private final List<Class<?>> classes;
    private transient @Nullable Courier courier;

    /**
     * Describes the tuples.
     *
     * @param stream that of the tuples, or null if any will do
     * @param consumer a bolt that is to be subscribed to that stream, if any
     * @param classes those that the columns' numbers should have
     */
    public TupleOutput(
            @Nullable String stream, @Nullable IRichBolt consumer, List<String> names, List<Class<?>> classes) {
        this.stream = stream;
        this.consumer = consumer;
        this.names = List.copyOf(names);
        this.classes = List.copyOf(classes);
    }

    public @Nullable String stream() {
        return stream;
    }

    public @Nullable IRichBolt consumer() {
        return consumer;
    }

    @Override
    public void check(Schema schema, boolean following) {
        if (names.contains(OP)) {
            throw JobException.invalid("tuples have a field \"op\" of their own\nGive this column another name.");
        }
        if (following) {
            schema.requireKeys("tuples");
        }
    }

    @Override
    public RowSink rows(Schema schema, Run run) {
        return new WholeResult(changes(schema, run));
    }

    @Override
    public ChangeSink changes(Schema schema, Run run) {
        Courier opened = new Courier(this, schema, run);
        courier = opened;
        return opened;
    }

    @Override
    public String describe() {
        return stream == null ? "the job's tuples" : "the tuples of " + Hints.quote(stream);
    }

    /** The sink that was last opened. Each task has its own copy of this output. */
    @Nullable
    Courier courier() {
        return courier;
    }

    Fields fields() {
        List<String> fields = new ArrayList<>(names);
        fields.add(0, OP);
        return new Fields(fields);
    }

    @SuppressWarnings("NullAway") // A tuple may hold nulls.
    List<Object> tuple(ChangedRow row) {
        List<Object> tuple = new ArrayList<>(names.size() + 1);
        tuple.add(row.deleted() ? "delete" : "upsert");
        for (int i = 0; i < names.size(); i++) {
            Object value = row.values().get(i);
            Function<BigDecimal, Object> narrow = NUMBERS.get(classes.get(i));
            tuple.add(narrow != null && value instanceof BigDecimal number ? narrow.apply(number) : value);
        }
        return tuple;
    }
}
