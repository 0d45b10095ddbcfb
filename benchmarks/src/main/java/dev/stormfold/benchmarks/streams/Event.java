package dev.stormfold.benchmarks.streams;

import java.time.LocalDate;
import java.util.Random;

/** A sale, which is about 100 bytes as JSON. */
public record Event(long id, long millis, String store, int sku, int cents) {
    private static final long DAY = 86_400_000;

    public static Event of(long id, long millis, String store, Random random) {
        return new Event(id, millis, store, random.nextInt(100_000), 1 + random.nextInt(20_000));
    }

    /** Written by hand, since the producer shares the cores with the job whose latency is being measured. */
    String json() {
        StringBuilder json = new StringBuilder(128);
        json.append("{\"id\":").append(id).append(",\"sold_at\":\"").append(LocalDate.ofEpochDay(millis / DAY));
        pad(json.append('T'), millis / 3_600_000 % 24, 10);
        pad(json.append(':'), millis / 60_000 % 60, 10);
        pad(json.append(':'), millis / 1000 % 60, 10);
        pad(json.append('.'), millis % 1000, 100);
        json.append("Z\",\"store\":\"").append(store);
        pad(json.append("\",\"sku\":\"SKU-"), sku, 10_000);
        json.append("\",\"price\":").append(cents / 100);
        pad(json.append('.'), cents % 100, 10);
        return json.append('}').toString();
    }

    private static void pad(StringBuilder text, long value, int firstPlace) {
        for (int place = firstPlace; place > 0; place /= 10) {
            text.append((char) ('0' + value / place % 10));
        }
    }
}
