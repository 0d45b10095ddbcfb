package dev.stormfold.core.input;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/**
 * What the file system said of a path at one moment. Times are in nanoseconds.
 *
 * @param key the device and the inode, which a rename keeps, and which a new file may get once this one is deleted
 * @param created the same as {@code modified} where the system or the JDK does not tell
 */
record Stat(Path path, String key, long size, long created, long modified) {
    static Stat of(Path path, BasicFileAttributes attributes) {
        Object key = attributes.fileKey();
        return new Stat(
                path,
                (key == null ? path : key).toString(),
                attributes.size(),
                attributes.creationTime().to(NANOSECONDS),
                attributes.lastModifiedTime().to(NANOSECONDS));
    }

    /** Null if nothing can be seen there. */
    static @Nullable Stat of(Path path) {
        try {
            return of(path, Files.readAttributes(path, BasicFileAttributes.class));
        } catch (IOException e) {
            return null;
        }
    }

    String fileName() {
        return path.getFileName().toString();
    }

    /** Whether nothing seems to have been written between the two. */
    boolean isAsFullAs(Stat other) {
        return size == other.size && modified == other.modified;
    }

    /** Whether a later look may be of the same file, as far as the file system tells. */
    boolean mayBe(Stat later) {
        return key.equals(later.key) && !(later.created > created && later.tellsCreation());
    }

    private boolean tellsCreation() {
        if (created != modified) {
            return true;
        }
        Stat directory = of(path.resolveSibling("."));
        return directory != null && directory.created != directory.modified;
    }

    Stat withSize(long other) {
        return new Stat(path, key, other, created, modified);
    }

    /** For a file whose inode has gone to another. */
    Stat withoutKey() {
        return new Stat(path, "", size, created, modified);
    }

    void write(ByteWriter out) {
        out.writeString(path.toString());
        out.writeString(key);
        out.writeCount(size);
        out.writeSigned(created);
        out.writeSigned(modified);
    }

    static Stat read(ByteReader in) {
        return new Stat(
                Storage.path(in.readString()), in.readString(), in.readCount(), in.readSigned(), in.readSigned());
    }
}
