package dev.stormfold.core.input;

import dev.stormfold.core.run.Run;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;

/** Bytes to read once, from start to end. {@link InputFiles} finds those on disk. */
public sealed interface InputFile extends Serializable {
    long UNKNOWN_SIZE = -1;

    /** What messages call it. */
    String name();

    /** In bytes, or {@link #UNKNOWN_SIZE}. */
    long size();

    InputStream open(Run run) throws IOException;

    /** A file or a named pipe, by its absolute path. */
    record OnDisk(String name, String path, long size) implements InputFile {
        @Override
        public InputStream open(Run run) throws IOException {
            return Files.newInputStream(Path.of(path));
        }
    }

    /** A small input that travels inside the job. */
    record InMemory(String name, byte[] content) implements InputFile {
        @Override
        public long size() {
            return content.length;
        }

        @Override
        public InputStream open(Run run) {
            return new ByteArrayInputStream(content);
        }
    }

    /** The standard input of whoever runs the job. */
    record Stdin() implements InputFile {
        @Override
        public String name() {
            return "stdin";
        }

        @Override
        public long size() {
            return UNKNOWN_SIZE;
        }

        @Override
        public InputStream open(Run run) {
            return run.stdin();
        }
    }
}
