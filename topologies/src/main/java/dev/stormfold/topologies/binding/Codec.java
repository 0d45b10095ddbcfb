package dev.stormfold.topologies.binding;

import com.fasterxml.jackson.databind.JavaType;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/** Writes the accumulators of a user's reducer as bytes, by their declared type. The bytes name no class. */
public interface Codec {
    /** Throws if the value would not come back as it is. */
    void write(@Nullable Object value, ByteWriter out) throws ReflectiveOperationException;

    /**
     * Reads what {@link #write} wrote.
     *
     * @param blank what a new accumulator has in this place, if that is known. It lends sorted collections their order.
     */
    @Nullable
    Object read(ByteReader in, @Nullable Object blank) throws ReflectiveOperationException;

    /** Refuses a type whose values might not come back as they were. */
    static Codec of(JavaType accumulator, Site site) {
        return new Codecs(site).of(accumulator, "the accumulator", 0);
    }
}
