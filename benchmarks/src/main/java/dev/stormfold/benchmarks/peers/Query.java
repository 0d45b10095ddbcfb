package dev.stormfold.benchmarks.peers;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * The jobs, written by hand for the JVM peers to share. The parsers know the generated files: columns are in fixed
 * places, nothing is quoted, and a price has two decimal places.
 */
enum Query {
    /** Has many keys to a line, which {@link Words} finds. */
    WORDS("word,count"),
    PRODUCTS("category,count,total,average"),
    MARKS("roll,count,total,best,average");

    record Pair(Object key, long value) {}

    final String header;

    Query(String header) {
        this.header = header;
    }

    /** Returns the pair in a line of CSV, or null for the header and for a row that the job filters out. */
    @Nullable
    Pair parse(String line) {
        if (line.charAt(0) > '9') {
            return null;
        }
        int firstComma = line.indexOf(',');
        int secondComma = line.indexOf(',', firstComma + 1);
        if (this == MARKS) {
            return new Pair(digits(line, 0, firstComma), digits(line, secondComma + 1, line.length()));
        }
        int thirdComma = line.indexOf(',', secondComma + 1);
        int point = line.length() - 3;
        long cents = digits(line, thirdComma + 1, point) * 100 + digits(line, point + 1, line.length());
        return cents > 100_00 ? new Pair(line.substring(secondComma + 1, thirdComma), cents) : null;
    }

    /** Returns a line of output, with its line end. */
    String format(Object key, Totals totals) {
        return switch (this) {
            case WORDS -> key + "," + totals.count + "\n";
            case PRODUCTS -> {
                BigDecimal total = BigDecimal.valueOf(totals.sum, 2);
                yield key + "," + totals.count + "," + total + "," + average(total, totals.count) + "\n";
            }
            case MARKS -> {
                BigDecimal average = average(BigDecimal.valueOf(totals.sum), totals.count);
                yield key + "," + totals.count + "," + totals.sum + "," + totals.max + "," + average + "\n";
            }
        };
    }

    private static BigDecimal average(BigDecimal total, long count) {
        return total.divide(BigDecimal.valueOf(count), 2, RoundingMode.HALF_UP);
    }

    private static long digits(String line, int from, int to) {
        long value = 0;
        for (int i = from; i < to; i++) {
            value = value * 10 + (line.charAt(i) - '0');
        }
        return value;
    }
}
