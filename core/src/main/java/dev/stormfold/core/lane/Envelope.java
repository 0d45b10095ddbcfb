package dev.stormfold.core.lane;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * The head of a chunk: what its spout knew when it cut it. It is saved with the chunk, so a replay has the same.
 *
 * @param clock microseconds since 1970, which never go back along a lane
 * @param awake the lane's tracks that hold windows open once this chunk is applied, or null if that has not changed
 * @param head that of the reader's chunk, or null if there is no input in it
 */
public record Envelope(long clock, long @Nullable [] awake, byte @Nullable [] head) {
    public byte[] toBytes() {
        ByteWriter out = new ByteWriter();
        out.writeSigned(clock);
        out.writeOptional(awake);
        if (head != null) {
            out.writeSized(head);
        }
        return out.toArray();
    }

    public static Envelope of(byte[] bytes) {
        ByteReader in = new ByteReader(bytes);
        return new Envelope(in.readSigned(), in.readOptional(), in.hasMore() ? in.readSized() : null);
    }
}
