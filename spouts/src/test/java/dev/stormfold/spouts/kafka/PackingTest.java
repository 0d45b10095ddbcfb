package dev.stormfold.spouts.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.Place;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.ChunkReader;
import dev.stormfold.core.input.Decoder;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

class PackingTest {
    private static final List<Field> COLUMNS = Stream.of("_key", "v", "_timestamp", "_offset")
            .map(name -> new Field(name, Type.UNTYPED, Place.NOWHERE))
            .toList();
    private static final Segment.Extras EXTRAS = Segment.Extras.of(COLUMNS);

    private record Row(long offset, String key, Instant time, String value, boolean deleted, boolean bad) {}

    /** The steps so far must account for just the rows so far, or a resume would skip or repeat some. */
    @Property(tries = 30, seed = "1")
    void recordsComeBackAsTheyWereWhereverChunksAreCut(@ForAll long seed) {
        Random random = new Random(seed);
        int chunkBytes = 1 << random.nextInt(19);
        Tray tray = new Tray(chunkBytes);
        Map<String, List<Row>> sent = new HashMap<>();
        long[] offsets = new long[3];
        for (int poll = 0; poll < 8; poll++) {
            TopicPartition partition = new TopicPartition("t", random.nextInt(offsets.length));
            List<ConsumerRecord<ByteBuffer, ByteBuffer>> records = new ArrayList<>();
            for (int count = 1 + random.nextInt(1 << random.nextInt(12)); count > 0; count--) {
                Row row = row(offsets[partition.partition()], random);
                offsets[partition.partition()] += 1 + random.nextInt(2) * random.nextInt(1000);
                sent.computeIfAbsent(Segment.name(partition), name -> new ArrayList<>())
                        .add(row);
                records.add(record(partition, row));
            }
            List<Piece> pieces = new ArrayList<>();
            Cursor cursor = new Cursor(partition, Uuid.ONE_UUID, 0, Cursor.NO_EPOCH, Cursor.ENDLESS, 0);
            new Piece.Packer(EXTRAS, chunkBytes / 4).pack(cursor, records, pieces);
            tray.put(pieces, Set.of(), false);
        }

        Map<String, List<Row>> read = new HashMap<>();
        for (Tray.Load load = tray.take(chunkBytes, true); load != null; load = tray.take(chunkBytes, true)) {
            ChunkReader.Chunk chunk = KafkaChunks.chunkOf(load, EXTRAS, 0);
            decode(chunk, read);
            for (Cursor cursor : Cursor.read(chunk.step())) {
                List<Row> rows = read.get(Segment.name(cursor.partition()));
                assertThat(cursor.next()).isEqualTo(rows.get(rows.size() - 1).offset() + 1);
            }
        }

        assertThat(read).isEqualTo(sent);
    }

    private static Row row(long offset, Random random) {
        int kind = random.nextInt(20);
        return new Row(
                offset,
                random.nextInt(5) == 0 ? null : "kéy".repeat(random.nextInt(3)),
                Instant.ofEpochMilli(random.nextLong(1L << random.nextInt(1, 44))),
                kind < 2 ? null : "v" + random.nextInt(),
                kind == 0,
                kind == 1);
    }

    private static ConsumerRecord<ByteBuffer, ByteBuffer> record(TopicPartition partition, Row row) {
        String value = row.deleted() ? null : row.bad() ? "" : "{\"v\":\"" + row.value() + "\"}";
        return new ConsumerRecord<>(
                partition.topic(),
                partition.partition(),
                row.offset(),
                row.time().toEpochMilli(),
                TimestampType.CREATE_TIME,
                0,
                0,
                row.key() == null ? null : UTF_8.encode(row.key()),
                value == null ? null : UTF_8.encode(value),
                new RecordHeaders(),
                Optional.empty());
    }

    private static void decode(ChunkReader.Chunk chunk, Map<String, List<Row>> read) {
        Decoder decoder = KafkaSource.of("kafka://localhost:1/t").decoder(COLUMNS);
        decoder.decode(chunk.head(), chunk.body(), (batch, origins) -> {
            List<TextColumn> columns = COLUMNS.stream().map(batch::texts).toList();
            for (int row = 0; row < batch.size(); row++) {
                read.computeIfAbsent(origins.name(), name -> new ArrayList<>())
                        .add(new Row(
                                Long.parseLong(text(columns.get(3), row)),
                                text(columns.get(0), row),
                                Instant.parse(text(columns.get(2), row)),
                                text(columns.get(1), row),
                                origins.hasDeletions() && origins.isDeletion(row),
                                batch.isRejected(row)));
            }
        });
    }

    private static String text(TextColumn column, int row) {
        return column.isNull(row) ? null : column.string(row);
    }
}
