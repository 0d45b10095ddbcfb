package dev.stormfold.core.state;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A store in a directory. A file is written aside, synced, and published by a hard link, which refuses to overwrite. */
public final class DirectoryStore implements Store {
    private static final String ASIDE = ".tmp";
    private static final String REACHED = "reached";

    private final Path directory;

    public DirectoryStore(Path directory) {
        this.directory = directory;
    }

    @Override
    public List<Long> list() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.matches("[0-9]{12}"))
                    .map(Long::valueOf)
                    .toList();
        }
    }

    @Override
    public boolean has(long number) {
        return Files.exists(file(number));
    }

    @Override
    public byte @Nullable [] read(long number, int most) throws IOException {
        try (InputStream in = Files.newInputStream(file(number))) {
            byte[] bytes = new byte[(int) Math.min(most, Files.size(file(number)))];
            return in.readNBytes(bytes, 0, bytes.length) == bytes.length ? bytes : null;
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    @Override
    public boolean create(long number, List<byte[]> content) throws IOException {
        Path aside =
                directory.resolve(Long.toHexString(ThreadLocalRandom.current().nextLong()) + ASIDE);
        try {
            write(aside, content);
            Files.createLink(file(number), aside);
        } catch (FileAlreadyExistsException taken) {
            return false;
        } finally {
            Files.deleteIfExists(aside);
        }
        try (FileChannel entries = FileChannel.open(directory)) {
            entries.force(true);
        }
        try (FileChannel note =
                FileChannel.open(directory.resolve(REACHED), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            note.write(ByteBuffer.allocate(Long.BYTES).putLong(0, number));
        }
        return true;
    }

    private static void write(Path file, List<byte[]> content) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel));
            for (byte[] part : content) {
                out.write(part);
            }
            out.flush();
            channel.force(false);
        }
    }

    @Override
    public void delete(long number) throws IOException {
        Files.deleteIfExists(file(number));
    }

    @Override
    public long reached() throws IOException {
        Path note = directory.resolve(REACHED);
        byte[] bytes = Files.exists(note) ? Files.readAllBytes(note) : new byte[0];
        return bytes.length == Long.BYTES ? ByteBuffer.wrap(bytes).getLong() : 0;
    }

    @Override
    public String name(long number) {
        return file(number).toString();
    }

    private Path file(long number) {
        String digits = Long.toString(number);
        return directory.resolve("0".repeat(12 - digits.length()) + digits);
    }
}
