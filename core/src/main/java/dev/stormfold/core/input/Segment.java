package dev.stormfold.core.input;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;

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

    static Segment read(ByteReader in) {
        return new Segment(
                in.readString(), in.readCount(), Layout.read(in), in.readCount(), in.readSize(), in.readSize());
    }
}
