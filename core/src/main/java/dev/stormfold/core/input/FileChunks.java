package dev.stormfold.core.input;

import dev.stormfold.core.JobException;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.run.Run;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One lane's files, as chunks. Small files share a chunk, a segment each. */
public final class FileChunks implements ChunkReader {
    private final Deque<InputFile> files = new ArrayDeque<>();
    private final ReadOptions options;
    private final List<Field> columns;
    private final Run run;
    private long track;
    private volatile @Nullable OpenFile open;

    /** Lanes get runs of files of about equal size, so that lane order is file order. */
    public FileChunks(Source.Files source, List<Field> columns, int lane, int lanes, Run run) {
        this.options = source.options();
        this.columns = columns;
        this.run = run;
        double total = 0;
        for (InputFile file : source.files()) {
            total += weight(file);
        }
        double before = 0;
        for (InputFile file : source.files()) {
            int owner = (int) ((before + weight(file) / 2) / total * lanes);
            if (owner == lane) {
                files.add(file);
            }
            track += owner < lane ? 1 : 0;
            before += weight(file);
        }
    }

    private static double weight(InputFile file) {
        return Math.max(1, file.size());
    }

    @Override
    public Chunk next(int bytes, boolean now) {
        ByteWriter head = new ByteWriter();
        ByteWriter body = new ByteWriter(bytes);
        // The head counts too, or a chunk of empty files would have no bound.
        while (!files.isEmpty() && head.size() + body.size() <= bytes / 2) {
            try {
                OpenFile file = open != null ? open : new OpenFile(files.getFirst(), track, options, columns, run);
                open = file;
                file.read(body, bytes - body.size()).write(head);
                if (!file.isAtEnd()) {
                    break;
                }
                close();
                files.removeFirst();
                track++;
            } catch (IOException e) {
                throw JobException.cannot("read " + files.getFirst().name(), e);
            }
        }
        // A body that is nearly full is not worth copying: its segments say where the records end.
        boolean nearlyFull = body.size() > body.array().length / 16 * 15;
        return new Chunk(head.toArray(), nearlyFull ? body.array() : body.toArray(), files.isEmpty());
    }

    /** Another thread may call this to end a read that is blocked. */
    @Override
    public void close() {
        OpenFile file = open;
        open = null;
        if (file != null) {
            file.close();
        }
    }
}
