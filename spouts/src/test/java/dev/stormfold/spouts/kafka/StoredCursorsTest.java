package dev.stormfold.spouts.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;

class StoredCursorsTest {
    @Test
    void aPositionOfFormatVersion1KeepsItsMeaning() {
        byte[] step = HexFormat.of().parseHex("020573616c6573030e11e8070affffffffffffffff7f00016200020404015aac02");

        assertThat(Cursor.read(step))
                .containsExactly(
                        new Cursor(new TopicPartition("sales", 3), new Uuid(7, -9), 1000, 5, Cursor.ENDLESS, 0),
                        new Cursor(new TopicPartition("b", 0), new Uuid(1, 2), 4, Cursor.NO_EPOCH, 90, 300));
    }
}
