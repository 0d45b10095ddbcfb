package dev.stormfold.spouts.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.expression.Field;
import java.util.List;
import java.util.UUID;
import org.apache.kafka.common.TopicPartition;

/**
 * The part of a chunk's body that holds records of one partition: the indexes of some {@linkplain Piece pieces}, and then
 * their values.
 */
record Segment(TopicPartition partition, long shift, int records, int indexFrom, int valuesFrom) {
    static final String KEY = "_key";
    static final String TIMESTAMP = "_timestamp";
    static final String TOPIC = "_topic";
    static final String PARTITION = "_partition";
    static final String OFFSET = "_offset";

    /** The track of no partition. */
    static final long NO_TRACK = 0;

    private static final int PARTITION_BITS = 20;

    /** What an index holds besides offsets and lengths. Whatever a chunk carries is saved too, so it carries little. */
    record Extras(boolean keys, boolean timestamps) {
        static Extras of(List<Field> columns) {
            List<String> names = columns.stream().map(Field::name).toList();
            return new Extras(names.contains(KEY), names.contains(TIMESTAMP));
        }

        void write(ByteWriter out) {
            out.writeByte((keys ? 1 : 0) | (timestamps ? 2 : 0));
        }

        static Extras read(ByteReader in) {
            int bits = in.readByte();
            return new Extras((bits & 1) != 0, (bits & 2) != 0);
        }
    }

    /** Lanes must agree on it without talking, so it is 42 bits of a hash of the topic, and then the partition. */
    static long track(TopicPartition partition) {
        long hash = UUID.nameUUIDFromBytes(partition.topic().getBytes(UTF_8)).getMostSignificantBits();
        return ((hash >>> (PARTITION_BITS + 2)) << PARTITION_BITS) + partition.partition() + 1;
    }

    static String name(TopicPartition partition) {
        return partition.topic() + " partition " + partition.partition();
    }

    void write(ByteWriter out) {
        out.writeString(partition.topic());
        out.writeCount(partition.partition());
        out.writeCount(shift);
        out.writeCount(records);
        out.writeCount(indexFrom);
        out.writeCount(valuesFrom);
    }

    static Segment read(ByteReader in) {
        return new Segment(
                new TopicPartition(in.readString(), in.readSize()),
                in.readCount(),
                in.readSize(),
                in.readSize(),
                in.readSize());
    }
}
