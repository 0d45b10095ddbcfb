package dev.stormfold.benchmarks.streams;

import dev.stormfold.benchmarks.BenchmarkFailure;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.Map;

/**
 * A published result.
 *
 * @param windowStart in milliseconds, or zero if the job has no window
 */
public record Row(long windowStart, String store, long count, long cents) {
    static Row of(Map<String, String> cells) {
        String start = cells.get("window_start");
        return new Row(
                start == null ? 0 : OffsetDateTime.parse(start).toInstant().toEpochMilli(),
                cell(cells, "store"),
                Long.parseLong(cell(cells, "count")),
                new BigDecimal(cell(cells, "total")).movePointRight(2).longValueExact());
    }

    private static String cell(Map<String, String> cells, String name) {
        String cell = cells.get(name);
        if (cell == null) {
            throw new BenchmarkFailure("a result has no " + name + ": " + cells);
        }
        return cell;
    }
}
