package dev.stormfold.core.engine;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.input.Flaw;
import dev.stormfold.core.input.Origin;
import dev.stormfold.core.lane.Message;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The head of a partial or a page.
 *
 * @param failure what stops the job. It travels in order, so that users hear of the first of its lane
 * @param ledger the bytes of a {@link Ledger}
 * @param times how the message moves event time
 * @param digest that of the whole chunk's pairs, or null if a replay is sure to give the same
 * @param nextLine if the message ends its lane inside a file, the line that follows. Otherwise {@link Origin#NO_LINE}
 */
record Cover(@Nullable Flaw failure, byte[] ledger, Times times, long @Nullable [] digest, long nextLine) {
    static final byte[] NO_LEDGER = {};

    private static final Cover BLANK = new Cover(null, NO_LEDGER, Times.NONE, null);

    /**
     * The tracks that a message has rows of.
     *
     * @param awake the lane's tracks that hold windows open from now on, or null if they are as before
     */
    record Times(List<Track> tracks, long @Nullable [] awake) {
        static final Times NONE = new Times(List.of(), null);

        /** For a lane that is its own one track. */
        static Times of(String name, long open) {
            return new Times(List.of(new Track(0, name, open)), new long[] {0});
        }
    }

    /** A track, and the first window that its rows leave open. */
    record Track(long id, String name, long open) {}

    Cover(@Nullable Flaw failure, byte[] ledger, Times times, long @Nullable [] digest) {
        this(failure, ledger, times, digest, Origin.NO_LINE);
    }

    byte[] toBytes() {
        if (failure == null
                && ledger.length == 0
                && times.tracks.isEmpty()
                && times.awake == null
                && digest == null
                && nextLine == Origin.NO_LINE) {
            return NO_LEDGER;
        }
        ByteWriter out = new ByteWriter();
        Flaw.write(failure, out);
        out.writeSized(ledger);
        out.writeCount(times.tracks.size());
        for (Track track : times.tracks) {
            out.writeSigned(track.id);
            out.writeString(track.name);
            out.writeSigned(track.open);
        }
        out.writeOptional(times.awake);
        out.writeOptional(digest);
        if (nextLine != Origin.NO_LINE) {
            out.writeCount(nextLine);
        }
        return out.toArray();
    }

    static Cover of(Message message) {
        ByteReader in = new ByteReader(message.head());
        if (!in.hasMore()) {
            return BLANK;
        }
        Flaw failure = Flaw.read(in);
        byte[] ledger = in.readSized();
        List<Track> tracks = new ArrayList<>();
        for (int count = in.readSize(); count > 0; count--) {
            tracks.add(new Track(in.readSigned(), in.readString(), in.readSigned()));
        }
        return new Cover(
                failure,
                ledger,
                new Times(tracks, in.readOptional()),
                in.readOptional(),
                in.hasMore() ? in.readCount() : Origin.NO_LINE);
    }
}
