package dev.stormfold.benchmarks.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The fields of an event that the job uses. Public and mutable, so that Flink serializes it field by field. */
public final class Sale {
    private static final JsonFactory JSON = new JsonFactory();

    public String store = "";
    public long millis;
    public long cents;

    /** Takes the store from the record's key, which saves finding it in the value. */
    static Sale parse(ConsumerRecord<byte[], byte[]> record) {
        Sale sale = parse(record.value());
        sale.store = new String(record.key(), UTF_8);
        return sale;
    }

    /** Reads the time and the price, and makes no string of them or of any other field. */
    static Sale parse(byte[] json) {
        Sale sale = new Sale();
        try (JsonParser parser = JSON.createParser(json)) {
            parser.nextToken();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                switch (name) {
                    case "sold_at" -> sale.millis = millis(parser.getTextCharacters(), parser.getTextOffset());
                    case "price" ->
                        sale.cents = cents(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
                    default -> {}
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sale;
    }

    /** Trusts the layout {@code 2025-01-31T23:59:59.999Z}, since {@code Instant.parse} would slow a peer down. */
    private static long millis(char[] text, int at) {
        long days = LocalDate.of(digits(text, at, 4), digits(text, at + 5, 2), digits(text, at + 8, 2))
                .toEpochDay();
        long minutes = (days * 24 + digits(text, at + 11, 2)) * 60 + digits(text, at + 14, 2);
        return (minutes * 60 + digits(text, at + 17, 2)) * 1000 + digits(text, at + 20, 3);
    }

    /** Trusts a price to have two decimals. */
    private static long cents(char[] text, int at, int length) {
        return digits(text, at, length - 3) * 100L + digits(text, at + length - 2, 2);
    }

    private static int digits(char[] text, int at, int count) {
        int value = 0;
        for (int i = at; i < at + count; i++) {
            value = value * 10 + text[i] - '0';
        }
        return value;
    }
}
