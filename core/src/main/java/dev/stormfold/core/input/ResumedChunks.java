package dev.stormfold.core.input;

import dev.stormfold.core.JobException;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * Bounded files, for a job with state. The same files cut at the same sizes give the same chunks, so a step is only a
 * size and a checksum of each segment. A later process reads again from the start, which works for gzip too.
 */
public final class ResumedChunks implements ChunkReader {
    private record Step(int number, int bytes, long[] checksums) {
        static Step read(ByteReader in) {
            Step step = new Step(in.readSize(), in.readSize(), new long[in.readSize()]);
            Arrays.setAll(step.checksums, i -> in.readCount());
            return step;
        }

        void write(ByteWriter out) {
            out.writeCount(number);
            out.writeCount(bytes);
            out.writeCount(checksums.length);
            Arrays.stream(checksums).forEach(out::writeCount);
        }
    }

    private final FileChunks files;
    private final List<Step> steps = new ArrayList<>();

    /** How many of the steps this process has taken. */
    private int taken;

    public ResumedChunks(FileChunks files) {
        this.files = files;
    }

    @Override
    public Chunk next(int bytes, boolean now) {
        while (taken < steps.size()) {
            takeAgain();
        }
        Chunk chunk = files.next(bytes, now);
        List<Segment> segments = Segment.readAll(chunk.head());
        Step step = new Step(taken++, bytes, new long[segments.size()]);
        Arrays.setAll(step.checksums, i -> checksum(segments.get(i), chunk.body()));
        steps.add(step);
        ByteWriter out = new ByteWriter();
        step.write(out);
        return new Chunk(chunk.head(), chunk.body(), chunk.last(), out.toArray(), true);
    }

    @Override
    public byte[] position() {
        ByteWriter out = new ByteWriter();
        steps.forEach(step -> step.write(out));
        return out.toArray();
    }

    @Override
    public void restore(byte[] saved) {
        for (ByteReader in = new ByteReader(saved); in.hasMore(); ) {
            Step step = Step.read(in);
            if (step.number == steps.size()) {
                steps.add(step);
            }
        }
    }

    @Override
    public byte[] rebuild(byte[] head, byte[] step) {
        int number = Step.read(new ByteReader(step)).number;
        while (taken < number) {
            takeAgain();
        }
        return takeAgain().body();
    }

    private Chunk takeAgain() {
        Step step = steps.get(taken++);
        Chunk chunk = files.next(step.bytes, true);
        List<Segment> segments = Segment.readAll(chunk.head());
        for (int i = 0; i < segments.size(); i++) {
            boolean fits = i < segments.size() - 1 || segments.size() == step.checksums.length;
            if (!fits || i >= step.checksums.length || checksum(segments.get(i), chunk.body()) != step.checksums[i]) {
                throw JobException.invalid(segments.get(i).file() + " has changed since the state was saved\n"
                        + "Put it back as it was, or start again with --fresh.");
            }
        }
        return chunk;
    }

    /** Covers the header too, by what it says, but not the file's name, which depends on the working directory. */
    private static long checksum(Segment segment, byte[] body) {
        ByteWriter layout = new ByteWriter();
        segment.layout().write(layout);
        CRC32C crc = new CRC32C();
        crc.update(layout.array(), 0, layout.size());
        crc.update(body, segment.from(), segment.to() - segment.from());
        return crc.getValue();
    }

    @Override
    public void close() {
        files.close();
    }
}
