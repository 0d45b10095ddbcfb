package dev.stormfold.core.output.jdbc;

import org.jspecify.annotations.Nullable;

/** A table's name, and its schema unless that is the connection's own. */
record TableName(@Nullable String schema, String name) {
    String sql() {
        return (schema == null ? "" : quote(schema) + ".") + quote(name);
    }

    static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
