package dev.stormfold.core.input;

import java.nio.file.Path;

/** What the names of files tell of how one came from another. Names alone never settle that. */
final class Rotation {
    private static final String ZIPPED = ".gz";

    private Rotation() {}

    /** Whether a name is one that rotating or zipping gives: {@code app.log.2.gz} or {@code app-0301.log} for {@code app.log}. */
    static boolean gives(Path original, Path rotated) {
        String name = rotated.getFileName().toString();
        String stem = stem(original);
        if (!name.startsWith(stem) || name.length() == stem.length() || rotated.equals(original)) {
            return unzips(original, rotated);
        }
        String rest = name.substring(stem.length());
        return !Character.isLetterOrDigit(rest.charAt(0))
                && (isZipped(rotated)
                        || unzips(original, rotated)
                        || rest.chars().anyMatch(Character::isDigit));
    }

    static boolean unzips(Path original, Path plain) {
        return original.equals(zipped(plain));
    }

    static Path zipped(Path plain) {
        return plain.resolveSibling(plain.getFileName() + ZIPPED);
    }

    static boolean isZipped(Path file) {
        return file.toString().endsWith(ZIPPED);
    }

    /** How every rotated name of a file starts. */
    static String stem(Path file) {
        String name = file.getFileName().toString();
        int dot = name.indexOf('.', 1);
        return dot < 0 ? name : name.substring(0, dot);
    }

    /** Whether it is where an editor moves a file that it is about to write again. */
    static boolean isBackup(Path file) {
        return FilePattern.isClutter(file)
                || file.toString().endsWith(".bak")
                || file.toString().endsWith(".orig");
    }
}
