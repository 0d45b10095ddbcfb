package dev.stormfold.core.output.jdbc;

import dev.stormfold.core.JobException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Objects;

/**
 * Loads SQLite's native library, and removes the copy that the driver unpacks for that. The driver itself would remove
 * it only at a clean exit, so every kill would leave a megabyte behind.
 */
final class SqliteLibrary {
    private static final String FOLDER_PROPERTY = "org.sqlite.tmpdir";

    private static boolean loaded;

    private SqliteLibrary() {}

    static synchronized void load() throws SQLException {
        if (loaded || System.getProperty(FOLDER_PROPERTY) != null) {
            return;
        }
        File folder;
        try {
            folder = Files.createTempDirectory("stormfold-sqlite").toFile();
        } catch (IOException e) {
            throw JobException.cannot("write a temporary file in " + System.getProperty("java.io.tmpdir"), e);
        }
        System.setProperty(FOLDER_PROPERTY, folder.getPath());
        try {
            DriverManager.getConnection(Sqlite.SCHEME + ":memory:").close();
            loaded = true;
        } finally {
            System.clearProperty(FOLDER_PROPERTY);
            // Some systems keep a library that is in use, and that is no failure.
            for (File file : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
                file.delete();
            }
            folder.delete();
        }
    }
}
