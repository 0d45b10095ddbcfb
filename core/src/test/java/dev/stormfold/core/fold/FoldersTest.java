package dev.stormfold.core.fold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.Place;
import dev.stormfold.core.aggregate.Accumulators;
import dev.stormfold.core.aggregate.Aggregate;
import dev.stormfold.core.aggregate.DistinctCount;
import dev.stormfold.core.aggregate.NumberFold;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.key.Slices;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.core.plan.StageBuilder;
import dev.stormfold.core.window.Grid;
import dev.stormfold.core.window.Span;
import dev.stormfold.core.window.Window;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The sizes at which folders change their ways, which whole jobs of a few rows do not reach. */
class FoldersTest {
    private static final Field VALUE = new Field("value", Type.NUMBER, Place.NOWHERE);

    private int merges;

    @Property(seed = "1", tries = 60)
    void aGroupOfManyRowsFollowsEveryCorrection(@ForAll long seed) {
        Random random = new Random(seed);
        Stage stage = stage(NumberFold.Operation.MAX, null);
        Refolder folder = new Refolder(stage);
        Map<Integer, Long> rows = new HashMap<>();

        for (int refresh = 0; refresh < 20; refresh++) {
            int deletions = random.nextInt(5);
            for (int changes = 1 << random.nextInt(9); changes > 0; changes--) {
                int row = random.nextInt(400);
                byte[] id = Integer.toString(row).getBytes(UTF_8);
                folder.retract(id);
                rows.remove(row);
                if (random.nextInt(5) >= deletions) {
                    rows.put(row, random.nextLong(100_000));
                    folder.add(
                            id,
                            new byte[0],
                            one(stage, new byte[0], rows.get(row)).tallies().state(0));
                }
            }
            Revision revision = folder.revise(Grid.ALL_OPEN);

            if (!revision.changed().isEmpty()) {
                assertThat(results(stage, revision))
                        .containsExactly(
                                rows.values().stream().max(Long::compare).orElse(null));
            }
        }
    }

    @Property(seed = "2", tries = 100)
    void windowsThatOverlapWidelyAreTheSumsOfTheirValues(@ForAll long seed) {
        Random random = new Random(seed);
        int slide = 1 + random.nextInt(3);
        int size = slide + random.nextInt(40);
        long[] times =
                random.longs(random.nextInt(200), 0, 1 + random.nextInt(500)).toArray();
        Map<Long, Long> expected = new TreeMap<>();
        for (long start = -60L * slide; start < 500; start += slide) {
            for (long time : times) {
                if (start <= time && time < start + size) {
                    expected.merge(start, time, Long::sum);
                }
            }
        }

        assertThat(hop(size, slide, times)).containsExactlyElementsOf(expected.values());
    }

    @Property(seed = "3", tries = 20)
    void valuesThatAreAllKeptMayBeReadBetweenAnyTwoMerges(@ForAll long seed) {
        Random random = new Random(seed);
        StageBuilder builder = new StageBuilder();
        builder.fold("fold", new DistinctCount(), List.of(VALUE), null);
        Stage stage = builder.build();
        Tallies tallies = new Tallies(stage);
        List<Set<Long>> expected = new ArrayList<>();
        for (int step = 0; step < 1000; step++) {
            if (step % 20 == 0) {
                tallies.add();
                expected.add(new HashSet<>());
            }
            int slot = random.nextInt(expected.size());
            long value = random.nextLong(60);
            tallies.merge(slot, one(stage, new byte[0], value).tallies().state(0));
            expected.get(slot).add(value);

            // Its values are the right ones if they are as many, and those that are expected add none.
            int read = random.nextInt(expected.size());
            Tallies copy = new Tallies(stage);
            copy.merge(copy.add(), tallies.state(read));
            assertThat(((NumberColumn) copy.finish(0, new int[] {0})).digits(0))
                    .isEqualTo(expected.get(read).size());
            expected.get(read)
                    .forEach(held -> copy.merge(
                            0, one(stage, new byte[0], held).tallies().state(0)));
            assertThat(((NumberColumn) copy.finish(0, new int[] {0})).digits(0))
                    .isEqualTo(expected.get(read).size());
        }
    }

    @Test
    void aWindowCostsAFewMergesHoweverManyOverlap() {
        List<Long> windows = hop(1000, 1, LongStream.range(0, 3000).toArray());

        assertThat(windows).hasSize(3999);
        assertThat(merges).isBetween(windows.size(), 6 * windows.size());
    }

    private List<Long> hop(int size, int slide, long[] times) {
        Window window = new Window(
                false,
                new Span(size, Span.Unit.MICROS),
                new Span(slide, Span.Unit.MICROS),
                ZoneOffset.UTC,
                Duration.ZERO,
                Window.AHEAD,
                Window.IDLE,
                false);
        Stage stage = stage(NumberFold.Operation.SUM, window);
        Grid grid = new Grid(window, false);
        Folder folder = Folder.of(stage, 1, 1, false);
        for (long time : times) {
            ByteWriter block = new ByteWriter();
            one(stage, KeyLayout.prefixed(grid.pane(time), 0, new byte[0]), time)
                    .write(new int[] {0}, 1, block);
            folder.add(0, Block.read(new ByteReader(block.toArray())));
        }
        return results(stage, folder.revise(Grid.ALL_CLOSED));
    }

    private Stage stage(NumberFold.Operation operation, Window window) {
        StageBuilder stage = new StageBuilder();
        if (window != null) {
            stage.window(window, null);
        }
        stage.fold("fold", new Counted(new NumberFold(operation, Type.NUMBER)), List.of(VALUE), null);
        return stage.build();
    }

    private static Groups one(Stage stage, byte[] key, long value) {
        NumberColumn values = new NumberColumn(1);
        values.set(0, value, 0);
        Groups groups = new Groups(stage, 1);
        groups.append(
                new Slices(key, new int[] {0}, new int[] {key.length}, 1),
                Pairs.of(stage, new Batch(1, List.of(VALUE), List.of(values))));
        return groups;
    }

    private static List<Long> results(Stage stage, Revision revision) {
        NumberColumn results = revision.groups()
                .finish(revision.changed().stream().toArray())
                .numbers(stage.folds().get(0).field());
        return IntStream.range(0, results.size())
                .mapToObj(row -> results.isNull(row) ? null : results.digits(row))
                .toList();
    }

    /** Counts the states that are merged. */
    private final class Counted implements Aggregate {
        private final Aggregate aggregate;

        Counted(Aggregate aggregate) {
            this.aggregate = aggregate;
        }

        @Override
        public Type type() {
            return aggregate.type();
        }

        @Override
        public Accumulators start() {
            Accumulators real = aggregate.start();
            InvocationHandler counting = (proxy, method, arguments) -> {
                merges += method.getName().equals("merge") ? (int) arguments[1] : 0;
                return method.invoke(real, arguments);
            };
            return (Accumulators)
                    Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {Accumulators.class}, counting);
        }
    }
}
