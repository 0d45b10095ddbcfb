package dev.stormfold.core.input;

import dev.stormfold.core.column.ColumnNames;
import dev.stormfold.core.expression.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One place in JSON records, such as {@code user.name}, and the columns that read it. The places below it are worked out
 * as their names first appear.
 */
final class JsonPaths {
    /** Bounds the memory for records that use data as field names. */
    private static final int MOST_REMEMBERED = 1000;

    private final List<Field> all;
    private final Sightings sightings;
    private final String path;
    private final String prefix;
    private final int[] columns;
    private final boolean leadsToColumns;
    private final Map<String, JsonPaths> children = new HashMap<>();

    /** The record itself. */
    JsonPaths(List<Field> all, Sightings sightings) {
        this(all, sightings, "", "");
    }

    private JsonPaths(List<Field> all, Sightings sightings, String path, String prefix) {
        this.all = all;
        this.sightings = sightings;
        this.path = path;
        this.prefix = prefix;
        String loose = ColumnNames.loose(path);
        columns = IntStream.range(0, all.size())
                .filter(column -> ColumnNames.loose(all.get(column).name()).equals(loose))
                .toArray();
        leadsToColumns =
                all.stream().anyMatch(column -> ColumnNames.loose(column.name()).startsWith(loose + "."));
    }

    JsonPaths child(String name) {
        JsonPaths child = children.get(name);
        if (child == null) {
            child = new JsonPaths(all, sightings, prefix + name, prefix + name + ".");
            sightings.sawName(child.path);
            for (int column : child.columns) {
                sightings.sawColumn(column);
            }
            if (children.size() < MOST_REMEMBERED) {
                children.put(name, child);
            }
        }
        return child;
    }

    int columnCount() {
        return all.size();
    }

    /** The columns whose value is here. */
    int[] columns() {
        return columns;
    }

    /** Whether a column spells this place exactly, and so prefers it to any other spelling in a record. */
    boolean isExactly(int column) {
        return all.get(column).name().equals(path);
    }

    /** Whether any column's value is further down. */
    boolean leadsToColumns() {
        return leadsToColumns;
    }

    String path() {
        return path;
    }
}
