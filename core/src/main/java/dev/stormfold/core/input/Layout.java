package dev.stormfold.core.input;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.io.Serializable;

/**
 * What one file's header says about its records. Only CSV and TSV have more to say than their format.
 *
 * @param fewestCells how many cells a row needs to reach the last named column
 * @param mostCells how many cells the header has
 * @param positions the cell of each column that the job reads
 * @param header the header line, which joined files and paged reports repeat among their rows
 */
record Layout(Format format, char separator, int fewestCells, int mostCells, int[] positions, byte[] header)
        implements Serializable {
    static final byte[] NO_HEADER = {};

    static Layout of(Format format) {
        return new Layout(format, '\n', 0, 0, new int[0], NO_HEADER);
    }

    Cutter cutter() {
        return format == Format.CSV || format == Format.TSV ? Cutter.forCells(separator) : Cutter.LINES;
    }

    void write(ByteWriter out) {
        out.writeString(format.name());
        out.writeByte(separator);
        out.writeCount(fewestCells);
        out.writeCount(mostCells);
        out.writeCount(positions.length);
        for (int position : positions) {
            out.writeCount(position);
        }
        out.writeSized(header);
    }

    static Layout read(ByteReader in) {
        Format format = Format.valueOf(in.readString());
        char separator = (char) in.readByte();
        int fewestCells = in.readSize();
        int mostCells = in.readSize();
        int[] positions = new int[in.readSize()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = in.readSize();
        }
        return new Layout(format, separator, fewestCells, mostCells, positions, in.readSized());
    }
}
