package dev.stormfold.config;

import dev.stormfold.core.Place;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.expression.Casts;
import dev.stormfold.core.expression.Expression;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Expressions by name, in the order given. Names match whatever their case or Unicode form. */
final class Names {
    private record Named(String name, Expression value) {}

    private final Map<String, Named> byKey = new LinkedHashMap<>();

    static String key(String name) {
        return TextColumn.normalize(name).toLowerCase(Locale.ROOT);
    }

    Expression put(String name, Expression value) {
        byKey.put(key(name), new Named(name, value));
        return value;
    }

    @Nullable
    Expression get(String name) {
        Named named = byKey.get(key(name));
        return named == null ? null : named.value();
    }

    /** The longest name that starts a dotted path, with the rest of the path taken as fields of a JSON object. */
    @Nullable
    Expression find(List<String> path, Place place) {
        for (int parts = path.size(); parts > 0; parts--) {
            Expression value = get(String.join(".", path.subList(0, parts)));
            if (value != null) {
                return Casts.member(value, path.subList(parts, path.size()), place);
            }
        }
        return null;
    }

    void clear() {
        byKey.clear();
    }

    List<String> all() {
        return byKey.values().stream().map(Named::name).toList();
    }
}
