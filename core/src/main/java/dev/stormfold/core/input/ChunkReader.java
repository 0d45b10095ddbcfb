package dev.stormfold.core.input;

import dev.stormfold.core.run.Run;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one lane's share of the input into chunks. One thread uses it, but any may {@link #close} it.
 *
 * <p>A job with state saves each chunk's head and step before it is sent. A new process {@linkplain #restore restores}
 * the steps, {@linkplain #rebuild rebuilds} the chunks that were not acked, and reads on.
 */
public interface ChunkReader extends AutoCloseable {
    /**
     * The content of a chunk, which nothing may change.
     *
     * @param head says what the body holds
     * @param last whether it is the lane's end mark, as well
     * @param step how it moved the reader on, in a form that only the reader knows
     * @param rebuilds whether head and step can give the body again. If not, the body is saved too
     */
    record Chunk(byte[] head, byte[] body, boolean last, byte[] step, boolean rebuilds) {
        /** A chunk of a job that has no state. */
        public Chunk(byte[] head, byte[] body, boolean last) {
            this(head, body, last, new byte[0], false);
        }
    }

    /**
     * What a reader is opened with.
     *
     * @param number which of the source's lanes it reads, from 0
     * @param durable whether the job has state, and so whether steps matter
     */
    record Lane(int number, int lanes, boolean durable, Tracks tracks, Run run) {}

    /**
     * Reads about this many bytes of whole records, or returns null if there are none to be had within a few
     * milliseconds. Bounded input has a last chunk, even if it is empty, after which this is not called.
     *
     * @param now whether the caller wants whatever there is. If not, a reader that follows gives only a chunk that is
     *     about half full or more, and keeps a trickle for later
     */
    @Nullable
    Chunk next(int bytes, boolean now);

    /** The most microseconds to wait before asking again, after {@link #next} has given nothing. */
    default long longestPause() {
        return 50_000;
    }

    /** How far the lane has come, at once after a restore too, or null if it cannot tell. It must not block. */
    default @Nullable Standing standing() {
        return null;
    }

    /** One step that stands for all those restored or handed out so far. */
    default byte[] position() {
        return new byte[0];
    }

    /** Takes a saved {@link #position}, and then the steps after it, before any other call. */
    default void restore(byte[] step) {}

    /** The body of a chunk of an earlier process. They are asked for in order, before the first {@link #next}. */
    default byte[] rebuild(byte[] head, byte[] step) {
        throw new IllegalStateException("this reader's chunks are saved whole");
    }

    /** Tells, in order, of each chunk that is safe for good. The chunk may be of an earlier process. */
    default void settled(byte[] step) {}

    @Override
    default void close() {}
}
