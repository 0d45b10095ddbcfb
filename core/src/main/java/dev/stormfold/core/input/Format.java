package dev.stormfold.core.input;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How the records of a file are written. */
public enum Format {
    /** A header, then cells between commas, semicolons, tabs or bars. */
    CSV,
    /** A header, then cells between tabs. */
    TSV,
    /** A JSON object on each line. */
    JSONL,
    /** One column, {@code line}. */
    LINES;

    /** The format that a file's name tells, whatever its case and with or without {@code .gz}. */
    static @Nullable Format ofFile(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        String plain = lower.endsWith(".gz") ? lower.substring(0, lower.length() - ".gz".length()) : lower;
        return switch (plain.substring(plain.lastIndexOf('.') + 1)) {
            case "csv" -> CSV;
            case "tsv", "tab" -> TSV;
            case "jsonl", "ndjson", "json" -> JSONL;
            default -> null;
        };
    }
}
