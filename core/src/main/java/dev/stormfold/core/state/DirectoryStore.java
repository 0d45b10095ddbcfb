package dev.stormfold.core.state;

import dev.stormfold.core.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A store in a directory. */
public final class DirectoryStore implements Store {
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
        if (!Storage.create(file(number), content)) {
            return false;
        }
        try (FileChannel note =
                FileChannel.open(directory.resolve(REACHED), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            note.write(ByteBuffer.allocate(Long.BYTES).putLong(0, number));
        }
        return true;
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
