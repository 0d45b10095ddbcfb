package dev.stormfold.core.input;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * How a lane ends, if not with a file. It follows the segments in the head of the lane's last chunk.
 *
 * @param nextLine the line at which the next lane takes over the file, or {@link Origin#NO_LINE}
 */
record Ending(long nextLine, @Nullable Flaw flaw) {
    /** It stands where a segment has its file's name, which never has a zero in it. */
    static final String MARK = "\0";

    void write(ByteWriter out) {
        out.writeString(MARK);
        out.writeSigned(nextLine);
        Flaw.write(flaw, out);
    }

    /** Reads what follows the mark. */
    static Ending read(ByteReader in) {
        return new Ending(in.readSigned(), Flaw.read(in));
    }
}
