package dev.stormfold.core.input;

import dev.stormfold.core.JobException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The regular files that some patterns name at one moment, each once however many names it has. */
final class Listing {
    private final Map<String, Stat> byKey = new HashMap<>();
    private final Set<Path> paths = new HashSet<>();
    private final List<Stat> directories = new ArrayList<>();
    private final List<Path> missing = new ArrayList<>();
    private final Map<Path, List<Stat>> bystanders = new HashMap<>();

    Listing(List<FilePattern> patterns) {
        for (FilePattern pattern : patterns) {
            try {
                pattern.walk((path, attributes) -> {
                    if (attributes.isDirectory()) {
                        directories.add(Stat.of(path, attributes));
                    } else if (attributes.isRegularFile()) {
                        Stat file = Stat.of(path, attributes);
                        paths.add(path);
                        byKey.merge(file.key(), file, (a, b) -> a.path().compareTo(b.path()) <= 0 ? a : b);
                    }
                });
            } catch (NoSuchFileException e) {
                missing.add(pattern.directory());
            } catch (IOException e) {
                throw JobException.cannot("read " + (e instanceof FileSystemException at ? at.getFile() : pattern), e);
            }
        }
        // A shell may have sent the job's own output among its input.
        for (String stream : List.of("/dev/stdout", "/dev/stderr")) {
            Stat own = Stat.of(Path.of(stream));
            if (own != null) {
                byKey.remove(own.key());
            }
        }
    }

    Collection<Stat> files() {
        return byKey.values();
    }

    @Nullable
    Stat withKey(String key) {
        return byKey.get(key);
    }

    boolean has(Path file) {
        return paths.contains(file);
    }

    List<Stat> directories() {
        return directories;
    }

    /** The directories of patterns that are not there, as when a disk is not mounted. */
    List<Path> missing() {
        return missing;
    }

    /** The files beside this one that no pattern names, short of editors' backups. Rotation makes such files. */
    List<Stat> beside(Path file) {
        return bystanders.computeIfAbsent(file.getParent(), directory -> {
            List<Stat> files = new ArrayList<>();
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
                for (Path entry : entries) {
                    boolean wanted = !has(entry) && !Rotation.isBackup(entry) && Files.isRegularFile(entry);
                    Stat stat = wanted ? Stat.of(entry) : null;
                    if (stat != null) {
                        files.add(stat);
                    }
                }
            } catch (IOException | DirectoryIteratorException gone) {
                // A directory may go with its files.
            }
            return files;
        });
    }
}
