package dev.stormfold.core.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file system that a URI scheme names. {@link Storage} finds it by {@link java.util.ServiceLoader}, and only once it
 * meets a URI. The methods do what those of the same name there promise.
 */
public interface RemoteFiles {
    /** In lower case. Its paths have a provider with the same scheme. */
    String scheme();

    /** Calls no server. The location starts with the scheme and {@code ://}. */
    Path path(String location);

    /**
     * Renames a file for good, or throws {@link java.nio.file.FileAlreadyExistsException}. If an answer was lost, it may
     * throw {@link java.nio.file.NoSuchFileException} though it succeeded.
     */
    void rename(Path source, Path target) throws IOException;

    @Nullable
    Closeable lock(Path file) throws IOException;

    List<Storage.Block> blocks(Path file) throws IOException;

    /** What another process needs to reach the same files. It holds no secret. */
    Map<String, String> settings();

    void adopt(Map<String, String> settings);

    void stopWaiting();
}
