package dev.stormfold.core.key;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class KeysTest {
    @Property(seed = "1", shrinking = ShrinkingMode.OFF, tries = 60)
    void aTableNumbersKeysAsAMapWouldAndTheySortAsStringsDo(@ForAll long seed) {
        Random random = new Random(seed);
        KeyTable table = new KeyTable();
        for (int round = 0; round < 2; round++) {
            Keys given = new Keys(0);
            Map<String, Integer> numbers = new TreeMap<>();
            int[] expected = new int[random.nextInt(1 << random.nextInt(14))];
            for (int i = 0; i < expected.length; i++) {
                String key = "k".repeat(random.nextInt(3) * 7) + text(random, "\0a\u0080\u00ff", 12);
                given.add(key.getBytes(ISO_8859_1), 0, key.length());
                numbers.putIfAbsent(key, numbers.size());
                expected[i] = numbers.get(key);
            }

            assertThat(table.numberAll(
                            given.slices(IntStream.range(0, given.size()).toArray())))
                    .isEqualTo(expected);
            assertThat(KeySort.sorted(table.keys()))
                    .isEqualTo(numbers.values().stream().mapToInt(n -> n).toArray());
            table.clear();
        }
    }

    @Property(seed = "1", shrinking = ShrinkingMode.OFF, tries = 500)
    void encodedKeysReadBackAndSortByPartWithNullsLast(@ForAll long seed) {
        Random random = new Random(seed);
        List<Type> types = new ArrayList<>();
        List<Column> parts = new ArrayList<>();
        int order = 0;
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            boolean isText = random.nextBoolean();
            Object[] pair = new Object[2];
            Arrays.setAll(
                    pair,
                    row -> random.nextInt(5) == 0
                            ? null
                            : isText
                                    ? text(random, "\0\1aЯ", 3)
                                    : BigDecimal.valueOf(random.nextInt(21) - 10, random.nextInt(2)));
            types.add(isText ? Type.TEXT : Type.NUMBER);
            parts.add(Values.column(isText ? Type.TEXT : Type.NUMBER, pair));
            order = order != 0 ? order : compare(pair[0], pair[1]);
        }
        KeyCodec codec = new KeyCodec(types);
        Slices encoded = codec.encode(parts, 2);
        Keys keys = new Keys(0);
        for (int row = 0; row < 2; row++) {
            keys.add(encoded.bytes(), encoded.starts()[row], encoded.ends()[row]);
        }

        assertThat(Integer.signum(Arrays.compareUnsigned(
                        keys.bytes(), keys.start(0), keys.end(0), keys.bytes(), keys.start(1), keys.end(1))))
                .isEqualTo(Integer.signum(order));
        List<Column> decoded = codec.decode(keys.slices(new int[] {1, 0}));
        for (int i = 0; i < types.size(); i++) {
            for (int row = 0; row < 2; row++) {
                assertThat(compare(
                                Values.get(types.get(i), decoded.get(i), 1 - row),
                                Values.get(types.get(i), parts.get(i), row)))
                        .isZero();
            }
        }
    }

    private static int compare(Object a, Object b) {
        if (a == null || b == null) {
            return Boolean.compare(a == null, b == null);
        }
        return a instanceof String text ? text.compareTo((String) b) : ((BigDecimal) a).compareTo((BigDecimal) b);
    }

    private static String text(Random random, String alphabet, int bound) {
        StringBuilder text = new StringBuilder();
        for (int length = random.nextInt(bound); length > 0; length--) {
            text.append(alphabet.charAt(random.nextInt(alphabet.length())));
        }
        return text.toString();
    }
}
