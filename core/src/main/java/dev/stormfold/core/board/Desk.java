package dev.stormfold.core.board;

import dev.stormfold.core.bytes.ByteReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One worker's corner of a board. Each copy of the worker numbers its report after that of the one before, so a stale
 * copy that wakes cannot write over its replacement.
 */
record Desk(Board board, Path directory) {
    private static final String DEATHS = "deaths";

    @Nullable
    Report latest() throws IOException {
        for (long tried = -1, last = last(); last != tried; tried = last, last = last()) {
            ByteReader in = Papers.read(file(last));
            if (in != null) {
                return Report.read(in);
            }
        }
        return null;
    }

    private long last() throws IOException {
        return numbers().max().orElse(-1);
    }

    private LongStream numbers() throws IOException {
        return Papers.names(directory).stream()
                .filter(name -> name.matches("[0-9]{1,18}"))
                .mapToLong(Long::parseLong);
    }

    /** Writes the first report of a new copy, and returns the file for its later ones. */
    Path sitDown(Report first) throws IOException {
        Papers.directory(directory);
        long number = last() + 1;
        while (!board.papers().create(file(number), first.write())) {
            number++;
        }
        for (long earlier : numbers().toArray()) {
            if (earlier < number) {
                Files.deleteIfExists(file(earlier));
            }
        }
        return file(number);
    }

    private Path file(long number) {
        return directory.resolve(Long.toString(number));
    }

    Deaths deaths() throws IOException {
        ByteReader in = Papers.read(directory.resolve(DEATHS));
        return in == null ? Deaths.NONE : Deaths.read(in);
    }

    void note(Deaths deaths) throws IOException {
        board.papers().replace(directory.resolve(DEATHS), deaths.write());
    }
}
