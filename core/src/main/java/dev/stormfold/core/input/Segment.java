package dev.stormfold.core.input;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.List;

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
        for (ByteReader in = new ByteReader(head); in.hasMore(); ) {
            segments.add(new Segment(
                    in.readString(), in.readCount(), Layout.read(in), in.readCount(), in.readSize(), in.readSize()));
        }
        return segments;
    }
}
