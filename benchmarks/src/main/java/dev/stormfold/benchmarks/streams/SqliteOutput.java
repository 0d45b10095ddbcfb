package dev.stormfold.benchmarks.streams;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.function.Consumer;

/** The table of a job that has no window. */
record SqliteOutput(Path file, String table) implements Output {
    @Override
    public String uri() {
        return "jdbc:sqlite:" + file;
    }

    @Override
    public void poll(Child job, Consumer<Row> rows) throws IOException, InterruptedException {
        Thread.sleep(500);
        select("", rows);
    }

    @Override
    public void pollMarkers(Child job, Consumer<Row> rows) throws IOException, InterruptedException {
        Thread.sleep(20);
        select(" WHERE store GLOB '" + MARKER + "*'", rows);
    }

    private void select(String where, Consumer<Row> rows) throws IOException {
        if (!Files.exists(file)) {
            return;
        }
        try (Connection connection = DriverManager.getConnection(uri() + "?busy_timeout=60000");
                Statement statement = connection.createStatement()) {
            try (ResultSet tables = statement.executeQuery("PRAGMA table_info(" + table + ")")) {
                if (!tables.next()) {
                    return;
                }
            }
            try (ResultSet found = statement.executeQuery("SELECT store, count, total FROM " + table + where)) {
                while (found.next()) {
                    rows.accept(Row.of(Map.of(
                            "store", found.getString(1), "count", found.getString(2), "total", found.getString(3))));
                }
            }
        } catch (SQLException e) {
            throw new IOException(e);
        }
    }
}
