package dev.stormfold.spouts.kafka;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.Decoder;
import dev.stormfold.core.input.ReadOptions;
import dev.stormfold.core.input.Sightings;
import dev.stormfold.core.input.ValueDecoder;
import java.util.List;

/** Decodes the values of each segment as a file's records would be, and adds the records' own columns. */
final class RecordDecoder implements Decoder {
    private final List<Field> columns;
    private final List<Field> ofRecord;
    private final List<Field> ofValue;
    private final ValueDecoder values;

    RecordDecoder(ReadOptions options, List<Field> columns) {
        this.columns = columns;
        ofRecord = columns.stream()
                .filter(column -> KafkaSource.COLUMNS.contains(column.name()))
                .toList();
        ofValue = columns.stream().filter(column -> !ofRecord.contains(column)).toList();
        values = new ValueDecoder(options, ofValue);
    }

    @Override
    public Sightings decode(byte[] head, byte[] body, Receiver receiver) {
        Sightings sightings = new Sightings();
        ByteReader segments = new ByteReader(head);
        Segment.Extras extras = Segment.Extras.read(segments);
        while (segments.hasMore()) {
            Records records = new Records(body, Segment.read(segments), extras);
            sightings.add(records.decode(values, ofRecord, receiver));
        }
        return sightings.among(ofValue, columns);
    }
}
