package dev.stormfold.core.input;

import dev.stormfold.core.Place;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Surroundings;
import dev.stormfold.core.state.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Drives a reader as a spout with state would, by a clock that moves only when told to. */
final class Following implements Surroundings, AutoCloseable {
    /** Each row's cells, with bars between. */
    final List<String> rows = new ArrayList<>();

    final List<String> places = new ArrayList<>();
    final List<Long> rowTracks = new ArrayList<>();
    final List<String> notices = new ArrayList<>();
    final List<byte[]> steps = new ArrayList<>();
    int chunkBytes = 1 << 20;
    long now = 1;
    boolean ended;
    Tracks tracks;
    ChunkReader reader;

    private final Function<ChunkReader.Lane, ChunkReader> opener;
    private final Decoder decoder;
    private final List<Field> columns;
    private final Run run;

    Following(Run run, Decoder decoder, List<Field> columns, Function<ChunkReader.Lane, ChunkReader> opener) {
        this.run = run;
        this.opener = opener;
        this.decoder = decoder;
        this.columns = columns;
        run.surround(this);
        run.onNotice(notices::add);
        resume();
    }

    static Following files(Path base, String pattern, String... names) {
        List<FilePattern> patterns = List.of(FilePattern.of(pattern, base, Place.NOWHERE));
        List<Field> columns = Reading.fields(names);
        return new Following(
                Run.detached(),
                new FileDecoder(columns),
                columns,
                lane -> new FollowedChunks(patterns, Reading.NO_OPTIONS, columns, lane));
    }

    /** Takes one chunk, if there is one. */
    boolean take(boolean whateverThereIs) {
        ChunkReader.Chunk chunk = ended ? null : reader.next(chunkBytes, whateverThereIs);
        if (chunk == null) {
            return false;
        }
        steps.add(chunk.step());
        ended = chunk.last();
        decoder.decode(chunk.head(), chunk.body(), (batch, origins) -> {
            for (int i = 0; i < batch.size(); i++) {
                int row = i;
                rows.add(
                        batch.isRejected(row)
                                ? "bad"
                                : columns.stream()
                                        .map(column -> String.valueOf(Values.get(
                                                column.type().isText() ? Type.TEXT : column.type(),
                                                batch.get(column),
                                                row)))
                                        .collect(Collectors.joining("|")));
                places.add(Path.of(origins.name()).getFileName() + ":" + origins.position(row));
                rowTracks.add(origins.track());
            }
        });
        return true;
    }

    /** Reads for this many milliseconds, and returns all the rows so far. */
    List<String> read(long millis) {
        for (long left = millis; left > 0; left -= 100) {
            now += 1000 * Math.min(left, 100);
            while (take(true)) {}
        }
        return rows;
    }

    /** Reads for longer than anything waits. */
    List<String> settle() {
        return read(12_000);
    }

    /** Lets the reader look at its input, when no refresh is due. */
    void look() {
        now += 600_000;
        take(false);
    }

    /** Puts one step in place of all those so far. */
    void compact() {
        byte[] position = reader.position();
        steps.clear();
        steps.add(position);
    }

    void resume() {
        tracks = new Tracks(this);
        reader = opener.apply(new ChunkReader.Lane(0, 1, true, tracks, run));
        steps.forEach(reader::restore);
    }

    @Override
    public void close() {
        reader.close();
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public void inBackground(Runnable work) {
        work.run();
    }

    @Override
    public Store store(String state, String part) {
        throw new UnsupportedOperationException("readers have no store");
    }
}
