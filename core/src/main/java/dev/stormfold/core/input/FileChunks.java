package dev.stormfold.core.input;

import dev.stormfold.core.JobException;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.run.Run;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One lane's share of some files, as chunks. Small files share a chunk, a segment each. */
public final class FileChunks implements ChunkReader {
    /**
     * Where reading goes on.
     *
     * @param split which of the lane's splits
     * @param offset in its file once that is unzipped, or {@link #UNOPENED}
     * @param progress how many stored bytes of the share come before
     */
    record Spot(int split, long offset, long line, long progress) {}

    /** Where a segment's records were read from. */
    record Range(int split, long offset, int length) {}

    static final long UNOPENED = -1;

    private final List<Split> splits;
    private final long size;
    private final @Nullable InputFile first;
    private final ReadOptions options;
    private final List<Field> columns;
    private final int lane;
    private final boolean watches;
    private final Run run;
    private final List<Range> ranges = new ArrayList<>();
    private final AtomicLong progress = new AtomicLong();
    private long progressBefore;
    private int current;
    private volatile @Nullable OpenFile open;

    /** Reads a lane's share of whole files, and throws what is wrong with them. */
    public FileChunks(Source.Files source, List<Field> columns, int lane, int lanes, Run run) {
        this(Division.byFiles(source.files(), lanes).get(lane), null, source.options(), columns, lane, false, run);
    }

    /**
     * @param first the source's first file, if a {@link Flaw} is to end the lane. If this is null, a flaw is thrown
     * @param watches whether a file that is not as it was listed is an error
     */
    FileChunks(
            Share share,
            @Nullable InputFile first,
            ReadOptions options,
            List<Field> columns,
            int lane,
            boolean watches,
            Run run) {
        this.splits = share.splits();
        this.size = bytesOf(splits);
        this.first = first;
        this.options = options;
        this.columns = columns;
        this.lane = lane;
        this.watches = watches;
        this.run = run;
    }

    @Override
    public Chunk next(int bytes, boolean now) {
        ByteWriter head = new ByteWriter();
        ByteWriter body = new ByteWriter(bytes);
        ranges.clear();
        // The head counts too, or a chunk of empty files would have no bound.
        for (boolean more = true; more && current < splits.size() && head.size() + body.size() <= bytes / 2; ) {
            try {
                more = read(head, body, bytes - body.size());
            } catch (IOException e) {
                throw cannotRead(splits.get(current), e);
            }
        }
        // A body that is nearly full is not worth copying: its segments say where the records end.
        boolean nearlyFull = body.size() > body.array().length / 16 * 15;
        return new Chunk(head.toArray(), nearlyFull ? body.array() : body.toArray(), current == splits.size());
    }

    /** Adds a segment, and returns whether that was the last of its split. */
    private boolean read(ByteWriter head, ByteWriter body, int room) throws IOException {
        Split split = splits.get(current);
        OpenFile file = open;
        if (file == null) {
            check(split);
            try {
                file = new OpenFile(split.file(), split.track(), options, columns, run);
            } catch (JobException e) {
                return stopAtHeader(split, e, head);
            }
            open = file;
            if (split.from() > 0) {
                file.startAt(split.from(), LineNumbers.provisional(lane));
            }
        }
        long offset = file.position();
        Segment segment = file.read(body, room, split.to());
        segment.write(head);
        ranges.add(new Range(current, offset, segment.to() - segment.from()));
        Flaw flaw = file.flaw();
        if (flaw != null) {
            return stop(split, flaw, head);
        }
        if (!file.isAtEnd() && file.position() < split.to()) {
            long stored = file.storedPosition() - split.from();
            report(progressBefore + (split.to() == Split.END ? stored : Math.min(stored, split.bytes())));
            return false;
        }
        check(split);
        if (split.to() != Split.END) {
            new Ending(file.line(), null).write(head);
        }
        progressBefore += split.file().size() == InputFile.UNKNOWN_SIZE ? file.storedPosition() : split.bytes();
        report(progressBefore);
        closeFile();
        current++;
        return true;
    }

    /** A mistake in the job shows in the first file too. That is thrown at once, before any state is saved. */
    private boolean stopAtHeader(Split split, JobException thrown, ByteWriter head) throws IOException {
        if (first == null || split.track() == 0 || thrown.getCause() instanceof IOException) {
            throw thrown;
        }
        if (lane > 0 && first.size() != InputFile.UNKNOWN_SIZE) {
            new OpenFile(first, 0, options, columns, run).close();
        }
        return stop(split, Flaw.of(thrown), head);
    }

    private boolean stop(Split split, Flaw flaw, ByteWriter head) {
        check(split);
        if (first == null) {
            throw flaw.toException();
        }
        // Whatever mends it changes the input or how it is read, and a state goes with neither.
        new Ending(Origin.NO_LINE, watches ? flaw.adding("Then start again with --fresh.") : flaw).write(head);
        closeFile();
        current = splits.size();
        return false;
    }

    private void check(Split split) {
        if (watches && split.file() instanceof InputFile.OnDisk file && file.hasChanged()) {
            throw changed(file);
        }
    }

    static JobException changed(InputFile file) {
        return JobException.invalid(file.name() + " has changed since the state was saved\n"
                + "Put it back as it was, or start again with --fresh.");
    }

    private JobException cannotRead(Split split, IOException cause) {
        // A file that ends too soon has most likely changed, which says more.
        check(split);
        return JobException.cannot("read " + split.file().name(), cause);
    }

    private void report(long bytes) {
        run.advance(bytes - progress.getAndSet(bytes));
    }

    @Override
    public Standing standing() {
        long done = progress.get();
        return new Standing(done, Math.max(0, size - done), Standing.Unit.BYTES);
    }

    List<Split> splits() {
        return splits;
    }

    /** Those of the last chunk's segments. */
    List<Range> ranges() {
        return ranges;
    }

    Spot spot() {
        OpenFile file = open;
        return file == null
                ? new Spot(current, UNOPENED, 0, progress.get())
                : new Spot(current, file.position(), file.line(), progress.get());
    }

    /** Counts all before a spot as read. It opens nothing. */
    void credit(Spot spot) {
        report(spot.progress());
    }

    /** Goes on from a spot of an earlier process. */
    void moveTo(Spot spot) {
        if (spot.offset() == UNOPENED) {
            closeFile();
            current = spot.split();
        } else {
            try {
                openAt(spot.split(), spot.offset()).number(spot.line());
            } catch (IOException e) {
                throw cannotRead(splits.get(spot.split()), e);
            }
        }
        progressBefore = bytesOf(splits.subList(0, current));
    }

    private static long bytesOf(List<Split> some) {
        long bytes = 0;
        for (Split split : some) {
            bytes += split.bytes();
        }
        return bytes;
    }

    /** Adds a range to a body again, and returns what its file's header says now. Ranges must come in order. */
    Layout readAgain(Range range, ByteWriter body) {
        try {
            return openAt(range.split(), range.offset()).copy(range.length(), body);
        } catch (IOException e) {
            throw cannotRead(splits.get(range.split()), e);
        }
    }

    private OpenFile openAt(int index, long offset) throws IOException {
        OpenFile file = open;
        if (file == null || index != current) {
            closeFile();
            current = index;
            Split split = splits.get(index);
            check(split);
            file = new OpenFile(split.file(), split.track(), options, columns, run);
            open = file;
        }
        file.moveTo(offset);
        return file;
    }

    /** Another thread may call this to end a read that is blocked. */
    @Override
    public void close() {
        if (watches && !run.isOver()) {
            // The reader that takes its place will count all this again.
            report(0);
        }
        closeFile();
    }

    private void closeFile() {
        OpenFile file = open;
        open = null;
        if (file != null) {
            file.close();
        }
    }
}
