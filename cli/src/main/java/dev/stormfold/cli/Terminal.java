package dev.stormfold.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.run.Run;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The standard streams. Results go to {@code out} and all else to {@code err}, in UTF-8.
 *
 * @param showsResults whether {@code out} is a terminal
 * @param showsProgress whether {@code err} is one
 * @param savesResults whether {@code out} is a file, so that nothing written there can reach the terminal
 */
record Terminal(
        InputStream in,
        OutputStream out,
        PrintStream err,
        boolean showsResults,
        boolean showsProgress,
        boolean savesResults) {
    /** Java cannot tell which streams are terminals, so the launcher says. */
    static Terminal ofProcess() {
        return new Terminal(
                Run.processStdin(),
                // System.out would hide a full disk.
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                Boolean.getBoolean("stormfold.terminal.out"),
                Boolean.getBoolean("stormfold.terminal.err"),
                Files.isRegularFile(Path.of("/dev/stdout")));
    }

    PrintWriter printer() {
        return new PrintWriter(out, true, UTF_8);
    }

    PrintWriter messages() {
        return new PrintWriter(err, true, UTF_8);
    }

    Run openRun() {
        return Run.open(in, out);
    }
}
