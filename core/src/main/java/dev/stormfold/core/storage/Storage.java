package dev.stormfold.core.storage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Turns the text of a location into a path, and does what {@link java.nio.file.Files} has no words for. */
public final class Storage {
    /** A range of a file, and the hosts that have a copy of it on their own disks. */
    public record Block(long offset, long length, List<String> hosts) {}

    private Storage() {}

    /** The inverse of {@link Path#toString}, on every file system. */
    public static Path path(String location) {
        return Path.of(location);
    }

    /** A file's blocks in order, or none if every host is as near to it as any other. */
    public static List<Block> blocks(Path file) throws IOException {
        return List.of();
    }

    /** The topology settings by which a worker reaches the file systems that this process has used. */
    public static Map<String, Object> settings() {
        return Map.of();
    }

    /** Takes those {@link #settings} in a worker, before it opens any path. */
    public static void adopt(Map<String, Object> settings) {}
}
