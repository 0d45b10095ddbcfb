package dev.stormfold.topologies.binding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CodecTest {
    private static final Site SITE = new Site("reduce", Place.NOWHERE);

    record Point(int x, String label) {}

    record Pair<A, B>(A first, B second) {}

    record Everything(
            long whole,
            double real,
            Float single,
            char letter,
            String text,
            BigDecimal decimal,
            BigInteger big,
            DayOfWeek day,
            Map<Point, List<Short>> byPoint,
            Set<Byte> set,
            Pair<Instant, LocalDate> times) {}

    @Property(tries = 200, seed = "1", edgeCases = EdgeCasesMode.NONE)
    void valuesComeBackExactly(
            @ForAll long whole,
            @ForAll long bits,
            @ForAll char[] chars,
            @ForAll BigDecimal decimal,
            @ForAll DayOfWeek day,
            @ForAll List<Short> shorts,
            @ForAll Set<Byte> set)
            throws Exception {
        String text = new String(chars) + (char) 0xD800;
        Map<Point, List<Short>> byPoint = new HashMap<>();
        byPoint.put(new Point((int) bits, text), shorts);
        byPoint.put(null, null);
        Everything value = new Everything(
                whole,
                Double.longBitsToDouble(bits),
                whole % 2 == 0 ? null : Float.intBitsToFloat((int) bits),
                (char) bits,
                text,
                decimal,
                BigInteger.valueOf(bits).pow(3),
                day,
                byPoint,
                set,
                new Pair<>(Instant.ofEpochSecond(bits >> 12, whole >>> 40), LocalDate.ofEpochDay(whole >> 32)));

        assertThat(copy(value, null)).isEqualTo(value);
    }

    static class Base {
        private transient long[] counts = {0, 0};
    }

    static final class Derived extends Base {
        private final List<String> counts = new ArrayList<>(List.of("at first"));
    }

    @Test
    void everyFieldOfAClassComesBack() throws Exception {
        Derived value = new Derived();
        value.counts.set(0, "changed");
        ((Base) value).counts[1] = 7;

        Derived copy = copy(value, new Derived());

        assertThat(copy.counts).containsExactly("changed");
        assertThat(((Base) copy).counts).containsExactly(0, 7);
    }

    record Ordered(PriorityQueue<Point> points, Set<String> names) {
        static Ordered start() {
            return new Ordered(
                    new PriorityQueue<>(Comparator.comparing(Point::label)),
                    new TreeSet<>(String.CASE_INSENSITIVE_ORDER));
        }
    }

    @Test
    void sortedCollectionsKeepTheOrderThatANewAccumulatorHas() throws Exception {
        Ordered value = Ordered.start();
        value.points.addAll(List.of(new Point(1, "b"), new Point(2, "a")));
        value.names.addAll(List.of("B", "a"));

        Ordered copy = copy(value, Ordered.start());

        assertThat(copy.points.peek()).isEqualTo(new Point(2, "a"));
        assertThat(copy.names).containsExactly("a", "B");
        assertThat(copy.names.contains("b")).isTrue();
        assertThatThrownBy(() -> copy(value, null)).hasMessageContaining("Ordered.points has a comparator");
    }

    record Holder(Base base, Map<String, Long> map) {}

    @Test
    void aValueOfAnotherClassThanDeclaredIsNeverPassedOffAsIt() {
        assertThatThrownBy(() -> copy(new Holder(new Derived(), null), null))
                .hasMessageContainingAll("Holder.base holds a", "Derived");
        assertThatThrownBy(() -> copy(new Holder(null, new IdentityHashMap<>()), null))
                .hasMessageContaining("Holder.map holds a java.util.IdentityHashMap");
    }

    record Untyped(List<Object> things) {}

    record Abstract(Number number) {}

    record Closed(AtomicLong count) {}

    record Node(Node left, Node right) {}

    static Stream<Object[]> unfaithful() {
        return Stream.of(
                new Object[] {Untyped.class, "the type of an element of Untyped.things is not known"},
                new Object[] {Abstract.class, "Abstract.number is a java.lang.Number, which may be of any class"},
                new Object[] {Closed.class, "Closed.count is a java.util.concurrent.atomic.AtomicLong"},
                new Object[] {Node.class, "Node holds itself"});
    }

    @ParameterizedTest
    @MethodSource("unfaithful")
    void typesThatMightNotComeBackAreRefused(Class<?> type, String problem) {
        assertThatThrownBy(() -> Codec.of(JavaTypes.of(type), SITE))
                .isInstanceOf(JobException.class)
                .hasMessageContaining(problem);
    }

    @SuppressWarnings("unchecked")
    private static <T> T copy(T value, T blank) throws Exception {
        Codec codec = Codec.of(JavaTypes.of(value.getClass()), SITE);
        ByteWriter out = new ByteWriter();
        codec.write(value, out);
        ByteReader in = new ByteReader(out.toArray());
        T copy = (T) codec.read(in, blank);
        assertThat(in.hasMore()).isFalse();
        return copy;
    }
}
