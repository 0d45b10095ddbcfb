package dev.stormfold.core.input;

import dev.stormfold.core.column.ColumnNames;
import dev.stormfold.core.expression.Field;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * One place in JSON records, such as {@code user.name}, and the columns that read it. The places below it are worked out
 * as their names first appear.
 */
final class JsonPaths {
    /** Bounds the memory for records that use data as field names. */
    private static final int MOST_REMEMBERED = 20_000;

    private static final int[] NO_COLUMNS = {};

    private final List<Field> all;
    private final NavigableMap<String, int[]> byLooseName;
    private final Sightings sightings;
    private final String path;
    private final String prefix;
    private final int[] columns;
    private final boolean leadsToColumns;
    private final Map<String, JsonPaths> children = new HashMap<>();

    /** The record itself. */
    JsonPaths(List<Field> all, Sightings sightings) {
        this(all, index(all), sightings, "", "");
    }

    private JsonPaths(
            List<Field> all, NavigableMap<String, int[]> byLooseName, Sightings sightings, String path, String prefix) {
        this.byLooseName = byLooseName;
        this.all = all;
        this.sightings = sightings;
        this.path = path;
        this.prefix = prefix;
        String loose = ColumnNames.loose(path);
        columns = byLooseName.getOrDefault(loose, NO_COLUMNS);
        String below = byLooseName.ceilingKey(loose + ".");
        leadsToColumns = below != null && below.startsWith(loose + ".");
    }

    private static NavigableMap<String, int[]> index(List<Field> all) {
        NavigableMap<String, int[]> index = new TreeMap<>();
        for (int column = 0; column < all.size(); column++) {
            String loose = ColumnNames.loose(all.get(column).name());
            int[] earlier = index.getOrDefault(loose, NO_COLUMNS);
            int[] columns = Arrays.copyOf(earlier, earlier.length + 1);
            columns[earlier.length] = column;
            index.put(loose, columns);
        }
        return index;
    }

    JsonPaths child(String name) {
        JsonPaths child = children.get(name);
        if (child == null) {
            child = new JsonPaths(all, byLooseName, sightings, prefix + name, prefix + name + ".");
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
