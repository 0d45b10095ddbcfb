package dev.stormfold.core.input;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Lists the files that a path, a directory or a glob names. */
public final class InputFiles {
    private static final String WILDCARDS = "*?[{";

    private InputFiles() {}

    /**
     * Finds at least one file, in order of name. A directory gives all the files below it. A directory or a glob leaves
     * out hidden files and lock files. {@code -} is stdin.
     *
     * @param base what a relative pattern starts from
     */
    public static List<InputFile> find(String pattern, Path base, Place place) {
        if (pattern.equals("-")) {
            return List.of(new InputFile.Stdin());
        }
        if (pattern.contains("://")) {
            throw JobException.invalid(
                    place,
                    "cannot read " + Hints.quote(pattern) + "\nGive a file, a directory, a glob or - for stdin.");
        }
        try {
            Path path = base.resolve(pattern);
            // A name that exists is never a pattern, whatever brackets it has.
            List<InputFile> files = Files.exists(path) ? list(path) : match(pattern, base, place);
            if (files.isEmpty()) {
                throw JobException.invalid(place, "no files in " + path + "\nCheck the path, or add files to it.");
            }
            return files;
        } catch (InvalidPathException | PatternSyntaxException e) {
            throw JobException.invalid(place, Hints.quote(pattern) + " is neither a path nor a glob");
        } catch (IOException e) {
            String file = e instanceof FileSystemException system ? system.getFile() : pattern;
            throw JobException.invalid(
                    place, String.valueOf(JobException.cannot("read " + file, e).getMessage()));
        }
    }

    private static List<InputFile> list(Path path) throws IOException {
        return Files.isDirectory(path)
                ? walk(path, Integer.MAX_VALUE, any -> true)
                : List.of(describe(path, Files.readAttributes(path, BasicFileAttributes.class)));
    }

    private static List<InputFile> match(String pattern, Path base, Place place) throws IOException {
        Path root = base;
        String glob = pattern;
        for (int slash = glob.indexOf('/'); slash >= 0; slash = glob.indexOf('/')) {
            Path next = root.resolve(glob.substring(0, slash + 1));
            if (hasWildcard(glob.substring(0, slash)) && !Files.isDirectory(next)) {
                break;
            }
            root = next;
            glob = glob.substring(slash + 1);
        }
        if (pattern.startsWith("~/") && !Files.isDirectory(base.resolve("~"))) {
            throw JobException.invalid(
                    place,
                    "no such file: " + pattern
                            + "\nOnly a shell reads ~ as your home. Write the whole path, or ${env:HOME} in a job file.");
        }
        if (!hasWildcard(glob)) {
            throw JobException.invalid(place, "no such file: " + base.resolve(pattern) + hint(root, glob));
        }
        // As in a shell, **/ also stands for no directory at all.
        String syntax = "glob:" + (glob.contains("{") ? glob : glob.replace("**/", "{,**/}"));
        int depth = glob.contains("**") ? Integer.MAX_VALUE : glob.split("/", -1).length;
        List<InputFile> files =
                Files.isDirectory(root) ? walk(root, depth, root.getFileSystem().getPathMatcher(syntax)) : List.of();
        if (files.isEmpty()) {
            throw JobException.invalid(place, "no file matches " + base.resolve(pattern) + "\nCheck the pattern.");
        }
        return files;
    }

    private static boolean hasWildcard(String text) {
        return text.chars().anyMatch(c -> WILDCARDS.indexOf(c) >= 0);
    }

    private static String hint(Path directory, String name) {
        try (Stream<Path> entries = Files.list(directory)) {
            List<String> names = entries.map(entry -> entry.getFileName().toString())
                    .sorted()
                    .toList();
            return Hints.closest(name, names)
                    .map(close -> "\nDid you mean " + Hints.quote(close) + "?")
                    .orElse("");
        } catch (IOException | UncheckedIOException e) {
            return "";
        }
    }

    private static List<InputFile> walk(Path root, int depth, PathMatcher matcher) throws IOException {
        List<InputFile> files = new ArrayList<>();
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), depth, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes) {
                return directory.equals(root) || !isClutter(directory)
                        ? FileVisitResult.CONTINUE
                        : FileVisitResult.SKIP_SUBTREE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (!attributes.isDirectory() && !isClutter(file) && matcher.matches(root.relativize(file))) {
                    files.add(describe(file, attributes));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                if (file.equals(root) || !isClutter(file)) {
                    throw e;
                }
                return FileVisitResult.CONTINUE;
            }
        });
        files.sort(Comparator.comparing(InputFile::name));
        return files;
    }

    /** What editors, spreadsheets, file managers and Hadoop leave beside data. */
    private static boolean isClutter(Path path) {
        String name = path.getFileName().toString();
        return name.startsWith(".")
                || name.startsWith("~$")
                || name.endsWith("~")
                || List.of("Thumbs.db", "desktop.ini", "__MACOSX", "_SUCCESS").contains(name);
    }

    private static InputFile describe(Path file, BasicFileAttributes attributes) throws IOException {
        if (!Files.isReadable(file)) {
            throw attributes.isSymbolicLink()
                    ? new NoSuchFileException(file.toString())
                    : new AccessDeniedException(file.toString());
        }
        long size = attributes.isRegularFile() ? attributes.size() : InputFile.UNKNOWN_SIZE;
        return new InputFile.OnDisk(
                file.normalize().toString(), file.toAbsolutePath().toString(), size);
    }
}
