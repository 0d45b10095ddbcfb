package dev.stormfold.topologies;

import com.fasterxml.jackson.databind.JavaType;
import dev.stormfold.core.JobException;
import dev.stormfold.core.aggregate.Accumulators;
import dev.stormfold.core.aggregate.Aggregate;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.ObjectColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.topologies.binding.Codec;
import dev.stormfold.topologies.binding.JavaTypes;
import dev.stormfold.topologies.binding.Lambda;
import dev.stormfold.topologies.binding.Site;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a user's {@link Reducer} as one of the engine's aggregates. Whatever it throws stops the job. */
final class UserAggregate implements Aggregate {
    // The default would differ in the topology jar, where JavaType has another name.
    private static final long serialVersionUID = 1;

    private final Reducer<@Nullable Object, @Nullable Object, ?> reducer;
    private final Site site;
    private transient @Nullable Codec codec;

    @SuppressWarnings(
            "unchecked") // It is given only the values that the API matched it with, and its own accumulators.
    UserAggregate(Reducer<?, ?, ?> reducer, Site reduce) {
        String name = reducer.getClass().getSimpleName();
        this.reducer = (Reducer<@Nullable Object, @Nullable Object, ?>) reducer;
        this.site = new Site(name.isEmpty() ? "reduce" : "reduce with " + name, reduce.place());
        Lambda.requireSerializable(reducer, site);
        this.codec = Codec.of(declaredTypes()[1], site);
    }

    JavaType resultType() {
        return declaredTypes()[2];
    }

    private JavaType[] declaredTypes() {
        return JavaTypes.parameters(JavaTypes.of(reducer.getClass()), Reducer.class);
    }

    @Override
    public Type type() {
        return Type.OBJECT;
    }

    @Override
    public Accumulators start() {
        if (codec == null) {
            codec = Codec.of(declaredTypes()[1], site);
        }
        return new States(codec);
    }

    @SuppressWarnings("NullAway") // It does not read the nullness of type arguments.
    private final class States implements Accumulators {
        private final Codec codec;
        private final List<@Nullable Object> states = new ArrayList<>();

        States(Codec codec) {
            this.codec = codec;
        }

        @Override
        public void grow(int groups) {
            guarded(() -> {
                while (states.size() < groups) {
                    states.add(reducer.start());
                }
            });
        }

        @Override
        public void add(int[] groups, int count, List<Column> arguments) {
            ObjectColumn values = (ObjectColumn) arguments.get(0);
            guarded(() -> {
                for (int row = 0; row < count; row++) {
                    states.set(groups[row], reducer.add(states.get(groups[row]), values.get(row)));
                }
            });
        }

        @Override
        public void write(int[] groups, int count, ByteWriter out) {
            guarded(() -> {
                for (int i = 0; i < count; i++) {
                    codec.write(states.get(groups[i]), out);
                }
            });
        }

        @Override
        public void merge(int[] groups, int count, ByteReader in) {
            guarded(() -> {
                for (int i = 0; i < count; i++) {
                    states.set(groups[i], reducer.merge(states.get(groups[i]), codec.read(in, reducer.start())));
                }
            });
        }

        @Override
        public Column finish(int[] groups, int count) {
            @Nullable Object[] results = new Object[count];
            guarded(() -> Arrays.setAll(results, i -> reducer.finish(states.get(groups[i]))));
            return new ObjectColumn(results);
        }

        private void guarded(Work work) {
            try {
                work.run();
            } catch (InvocationTargetException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw site.failed(e.getCause() instanceof Exception thrown ? thrown : e);
            } catch (JobException e) {
                throw e;
            } catch (Exception e) {
                throw site.failed(e);
            }
        }
    }

    private interface Work {
        void run() throws ReflectiveOperationException;
    }
}
