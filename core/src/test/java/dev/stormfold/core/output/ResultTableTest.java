package dev.stormfold.core.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.output.ResultPage.Cursor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class ResultTableTest {
    private static final byte[] NO_ORDER = {};

    @Property(seed = "1", shrinking = ShrinkingMode.OFF, tries = 30)
    void holdsWhatASortedMapHolds(@ForAll long seed) {
        Random random = new Random(seed);
        ResultTable table = new ResultTable();
        Map<String, String> expected = new TreeMap<>();
        for (int round = 0; round < 12; round++) {
            int first = random.nextInt(5000);
            int spread = 1 + random.nextInt(5000);
            int removals = random.nextInt(11);
            for (int edits = 1 << random.nextInt(14); edits > 0; edits--) {
                String id = "a longer id " + (first + random.nextInt(spread));
                if (random.nextInt(10) < removals) {
                    table.remove(id.getBytes(UTF_8));
                    expected.remove(id);
                } else {
                    expected.put(id, edits + "x".repeat(random.nextInt(300)));
                    table.put(id.getBytes(UTF_8), NO_ORDER, expected.get(id).getBytes(UTF_8));
                }
            }
            if (random.nextBoolean()) {
                List<byte[]> saved = new ArrayList<>();
                table.save(saved);
                table = new ResultTable();
                table.restore(saved.iterator());
                assertThat(entries(table)).isEqualTo(List.copyOf(expected.entrySet()));
            }
        }
        assertThat(entries(table)).isEqualTo(List.copyOf(expected.entrySet()));
    }

    @Test
    void anEditRewritesOnlyItsOwnNeighbourhood() {
        ResultTable table = new ResultTable();
        for (int i = 0; i < 50_000; i++) {
            table.put(("id " + i).getBytes(UTF_8), NO_ORDER, new byte[30]);
        }
        List<ResultPage> before = table.inOrder();

        table.put("id 25000".getBytes(UTF_8), NO_ORDER, new byte[40]);

        assertThat(before).hasSizeGreaterThan(50);
        assertThat(table.inOrder()).filteredOn(page -> !before.contains(page)).hasSizeBetween(1, 3);
    }

    private static List<Map.Entry<String, String>> entries(ResultTable table) {
        List<Map.Entry<String, String>> entries = new ArrayList<>();
        for (ResultPage page : table.inOrder()) {
            for (Cursor cursor = page.cursor(); cursor.next(); ) {
                Change row = cursor.toChange();
                entries.add(Map.entry(new String(row.id(), UTF_8), new String(row.row(), UTF_8)));
            }
        }
        return entries;
    }
}
