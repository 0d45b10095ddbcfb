package dev.stormfold.core.input;

/** Cuts one lane's share of the input into chunks. The same input and size always give the same chunks. */
public interface ChunkReader extends AutoCloseable {
    /**
     * The content of a chunk, which nothing may change.
     *
     * @param head says what the body holds
     * @param last whether it is the lane's end mark, as well
     */
    record Chunk(byte[] head, byte[] body, boolean last) {}

    /** Reads about this many bytes of whole records. Even empty input has a last chunk, after which there is none. */
    Chunk next(int bytes);

    @Override
    default void close() {}
}
