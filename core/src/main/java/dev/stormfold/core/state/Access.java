package dev.stormfold.core.state;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import org.jspecify.annotations.Nullable;

/**
 * Who may use state. It is private to its owner, unless its directory was made beforehand with write access for a group.
 * That is how a user shares it with workers that run under another name.
 */
public final class Access {
    private Access() {}

    public static boolean isShared(Path directory) throws IOException {
        PosixFileAttributeView view = view(directory);
        return view != null && isShared(view.readAttributes());
    }

    private static boolean isShared(PosixFileAttributes directory) {
        return directory.permissions().contains(PosixFilePermission.GROUP_WRITE);
    }

    static void keepPrivate(Path directory) throws IOException {
        set(directory, "rwx------");
    }

    /** Closes a state directory to all but its owner and, if it is shared, its group. */
    static void keepOthersOut(Path directory) throws IOException {
        try {
            set(directory, isShared(directory) ? "rwxrwx---" : "rwx------");
        } catch (FileSystemException notOurs) {
            // A mounted volume may belong to another user. What is made in it is closed to others all the same.
        }
    }

    private static void set(Path path, String permissions) throws IOException {
        PosixFileAttributeView view = view(path);
        if (view != null) {
            view.setPermissions(PosixFilePermissions.fromString(permissions));
        }
    }

    /** For a file that was just made in a shared directory. A task of another user may have replaced or deleted it since. */
    public static void share(Path made) throws IOException {
        try {
            passOn(made);
        } catch (FileSystemException notOurs) {
            // Its owner sees to it.
        }
    }

    /** Opens a file or a directory that this process has made to the group of a shared parent, and to nobody else. */
    public static void passOn(Path made) throws IOException {
        PosixFileAttributeView own = view(made);
        PosixFileAttributeView parent =
                view(requireNonNull(made.toAbsolutePath().getParent()));
        if (own == null || parent == null) {
            return;
        }
        PosixFileAttributes above = parent.readAttributes();
        PosixFileAttributes now = own.readAttributes();
        boolean shared = isShared(above) && joins(own, now, above);
        String rights = now.isDirectory() ? "rwx" : "rw-";
        own.setPermissions(PosixFilePermissions.fromString(rights + (shared ? rights : "---") + "---"));
    }

    private static boolean joins(PosixFileAttributeView own, PosixFileAttributes now, PosixFileAttributes above)
            throws IOException {
        try {
            if (!now.group().equals(above.group())) {
                own.setGroup(above.group());
            }
            return true;
        } catch (FileSystemException notInThatGroup) {
            return false;
        }
    }

    private static @Nullable PosixFileAttributeView view(Path path) {
        return Files.getFileAttributeView(path, PosixFileAttributeView.class);
    }
}
