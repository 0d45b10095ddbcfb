package dev.stormfold.core.output;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.stormfold.core.JobException;
import dev.stormfold.core.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A hidden file, which takes the place of an output by an atomic rename. */
final class FileDraft extends Draft {
    /** In the names of this JVM's drafts. It must not test their locks, since closing a file gives up all locks on it. */
    private static final String PROCESS = randomName() + "-";

    private final Path target;
    private final Path aside;
    private final FileChannel channel;
    private final @Nullable Set<PosixFilePermission> permissions;

    /** A draft in some folder of the target's file system. It gets the permissions of the model, if that exists. */
    FileDraft(Path target, Path folder, Path model) throws IOException {
        super(target.toString());
        this.target = target;
        aside = folder.resolve(prefix(model) + PROCESS + randomName() + ".tmp");
        // A private result must not become readable by being written again.
        boolean posix = aside.getFileSystem().supportedFileAttributeViews().contains("posix");
        permissions = posix && Files.exists(model) ? Files.getPosixFilePermissions(model) : null;
        channel = permissions == null
                ? FileChannel.open(aside, CREATE_NEW, WRITE)
                : FileChannel.open(aside, Set.of(CREATE_NEW, WRITE), PosixFilePermissions.asFileAttribute(permissions));
    }

    /** The one draft of a bounded run. Those that killed runs left behind are removed. */
    static FileDraft beside(Path path) {
        FileDraft draft;
        try {
            Path target = resolve(path);
            draft = new FileDraft(target, folderOf(target), target);
        } catch (IOException e) {
            throw JobException.cannot("write " + path, e);
        }
        draft.removeAbandoned();
        return draft;
    }

    /** The file that a link leads to, which is the one to replace. */
    static Path resolve(Path path) throws IOException {
        return Files.exists(path) ? path.toRealPath() : path;
    }

    static Path folderOf(Path file) {
        return Objects.requireNonNull(file.getParent());
    }

    /** Removes the other drafts of this model in its folder. Their writers, if they still live, cannot publish them. */
    void removeRivals() throws IOException {
        for (Path rival : rivals()) {
            Files.deleteIfExists(rival);
        }
    }

    private void removeAbandoned() {
        try {
            if (Storage.isMounted(aside)) {
                // The lock ends with the process, however that ends.
                channel.tryLock();
            }
            for (Path rival : rivals()) {
                if (!String.valueOf(rival.getFileName()).contains(PROCESS) && isAbandoned(rival)) {
                    Files.deleteIfExists(rival);
                }
            }
        } catch (IOException e) {
            // Tidying is no reason to fail: the folder may have no locks, or the draft may be another user's.
        }
    }

    private static boolean isAbandoned(Path draft) throws IOException {
        if (!Storage.isMounted(draft)) {
            return Files.getLastModifiedTime(draft)
                    .toInstant()
                    .isBefore(Instant.now().minus(Duration.ofDays(1)));
        }
        try (FileChannel other = FileChannel.open(draft, WRITE)) {
            return other.tryLock() != null;
        }
    }

    private List<Path> rivals() throws IOException {
        String own = String.valueOf(aside.getFileName());
        String prefix = own.substring(0, own.indexOf(PROCESS));
        List<Path> rivals = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folderOf(aside))) {
            for (Path file : files) {
                if (String.valueOf(file.getFileName()).startsWith(prefix) && !file.equals(aside)) {
                    rivals.add(file);
                }
            }
        }
        return rivals;
    }

    Path file() {
        return aside;
    }

    @Override
    OutputStream stream() {
        return Channels.newOutputStream(channel);
    }

    @Override
    void complete() throws IOException {
        channel.force(false);
        if (permissions != null) {
            // The umask may have taken some away.
            Files.setPosixFilePermissions(aside, permissions);
        }
    }

    /** Whether writing failed because a rival removed it. NFS then tells of a stale handle, in words of its own. */
    boolean wasRemoved(IOException failure) {
        return (Storage.isMounted(aside) || failure instanceof NoSuchFileException)
                && !Files.exists(aside)
                && Files.exists(folderOf(aside));
    }

    @Override
    void publish() throws IOException {
        channel.close();
        Files.move(aside, target, ATOMIC_MOVE);
    }

    @Override
    void discard() {
        try {
            channel.close();
            Files.deleteIfExists(aside);
        } catch (IOException e) {
            throw explain(e);
        }
    }

    /** A hash stands for the name, which may already be as long as a name can be. */
    private static String prefix(Path model) {
        return ".stormfold-"
                + Integer.toHexString(String.valueOf(model.getFileName()).hashCode()) + "-";
    }

    private static String randomName() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong());
    }
}
