package dev.stormfold.core.plan;

import dev.stormfold.core.JobException;
import dev.stormfold.core.input.InputFile;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.output.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Refuses, before any work, an output that could not be written or that would destroy something. */
public final class PathCheck {
    private static final Path STDIN = Path.of("/dev/stdin");

    private PathCheck() {}

    public static void check(Plan plan) {
        List<InputFile> inputs = plan.source() instanceof Source.Files files ? files.files() : List.of();
        Output.File rejects = plan.rejects();
        if (rejects != null) {
            check(rejects, inputs);
        }
        if (plan.output() instanceof Output.File output) {
            check(output, inputs);
            if (rejects != null && isSame(Path.of(output.path()), Path.of(rejects.path()))) {
                throw refuse(rejects, "it is the output as well\nGive the rejects a file of their own.");
            }
        }
    }

    private static void check(Output.File output, List<InputFile> inputs) {
        Path path = Path.of(output.path());
        Path directory = path.getParent();
        if (directory == null || Files.isDirectory(path)) {
            throw refuse(output, "it is a directory\nName a file.");
        }
        if (!Files.isDirectory(directory)) {
            throw refuse(output, "there is no directory " + directory + "\nCreate it first.");
        }
        if (!Files.isWritable(Files.exists(path) ? path : directory)) {
            throw refuse(output, "permission denied\nChoose another place.");
        }
        if (!Files.isRegularFile(path)) {
            return;
        }
        for (InputFile input : inputs) {
            if ((input instanceof InputFile.OnDisk file && isSame(path, Path.of(file.path())))
                    || (input instanceof InputFile.Stdin && isSame(path, STDIN))) {
                throw refuse(output, "it is also an input of the job\nWrite to another file, outside the inputs.");
            }
        }
    }

    /** Sees through links, and through other spellings of a file that does not exist yet. */
    private static boolean isSame(Path a, Path b) {
        try {
            if (Files.exists(a) && Files.exists(b)) {
                return Files.isSameFile(a, b);
            }
            Path directory = a.getParent();
            Path other = b.getParent();
            return a.endsWith(b.getFileName()) && directory != null && other != null && isSame(directory, other);
        } catch (IOException e) {
            throw JobException.cannot("compare " + a + " with " + b, e);
        }
    }

    private static JobException refuse(Output.File output, String reason) {
        return JobException.invalid(output.place(), "cannot write " + output.path() + ": " + reason);
    }
}
