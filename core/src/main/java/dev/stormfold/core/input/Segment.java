package dev.stormfold.core.input;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a chunk's body that holds whole records of one file, with all that is needed to decode them. */
record Segment(String file, long track, Layout layout, long firstLine, int from, int to) {
    void write(ByteWriter out) {
        out.writeString(file);
        out.writeCount(track);
        layout.write(out);
        out.writeCount(firstLine);
        out.writeCount(from);
        out.writeCount(to);
    }

    /** The segments that the head of a chunk lists. */
    static List<Segment> readAll(byte[] head) {
        List<Segment> segments = new ArrayList<>();
        readAll(head, segments);
        return segments;
    }

    /** Adds those segments to a list, and returns what follows them, if anything does. */
    static @Nullable Ending readAll(byte[] head, List<Segment> segments) {
        for (ByteReader in = new ByteReader(head); in.hasMore(); ) {
            String file = in.readString();
            if (file.equals(Ending.MARK)) {
                return Ending.read(in);
            }
            segments.add(
                    new Segment(file, in.readCount(), Layout.read(in), in.readCount(), in.readSize(), in.readSize()));
        }
        return null;
    }
}
