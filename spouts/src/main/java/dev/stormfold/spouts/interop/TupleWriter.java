package dev.stormfold.spouts.interop;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.expression.Field;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the fields that a job reads as a line of JSON. A tuple's objects may change, and cannot be saved; text can, and
 * is then read by the same rules as any other input.
 */
final class TupleWriter {
    private static final JsonFactory JSON = new JsonFactory();

    private final ForeignSpout foreign;
    private final Map<String, int[]> used = new HashMap<>();
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    TupleWriter(ForeignSpout foreign, List<Field> columns) {
        this.foreign = foreign;
        foreign.fields().forEach((stream, names) -> {
            if (foreign.streams().contains(stream)) {
                used.put(
                        stream,
                        IntStream.range(0, names.size())
                                .filter(i ->
                                        columns.stream().anyMatch(column -> ForeignSpout.feeds(names.get(i), column)))
                                .toArray());
            }
        });
    }

    /** Returns false, and writes nothing, if the job does not take this stream. */
    boolean write(String stream, List<Object> values, ByteWriter out) {
        List<String> names = foreign.fields().get(stream);
        if (names == null || names.size() != values.size()) {
            throw JobException.failed(foreign.name() + " emitted " + values.size() + " values on the stream "
                    + Hints.quote(stream) + ", "
                    + (names == null ? "which it does not declare" : "whose fields are " + names)
                    + "\nMake its declareOutputFields say what it emits.");
        }
        int[] fields = used.get(stream);
        if (fields == null) {
            return false;
        }
        line.reset();
        try (JsonGenerator json = JSON.createGenerator(line)) {
            json.writeStartObject();
            for (int field : fields) {
                json.writeFieldName(names.get(field));
                write(values.get(field), json);
            }
            json.writeEndObject();
        } catch (IOException | ReflectiveOperationException e) {
            throw JobException.failed("cannot read a tuple of " + foreign.name() + ": " + e, e);
        }
        out.write(line.toByteArray());
        out.writeByte('\n');
        return true;
    }

    private static void write(@Nullable Object value, JsonGenerator json)
            throws IOException, ReflectiveOperationException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof byte[] text) {
            // As they are, so that bytes that are not UTF-8 make a bad row.
            json.writeUTF8String(text, 0, text.length);
        } else if (value instanceof Collection<?> elements) {
            json.writeStartArray();
            for (Object element : elements) {
                write(element, json);
            }
            json.writeEndArray();
        } else if (value.getClass().isArray()) {
            write(
                    IntStream.range(0, Array.getLength(value))
                            .mapToObj(i -> Array.get(value, i))
                            .toList(),
                    json);
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                json.writeFieldName(String.valueOf(entry.getKey()));
                write(entry.getValue(), json);
            }
            json.writeEndObject();
        } else if (value instanceof Record) {
            json.writeStartObject();
            for (RecordComponent component : value.getClass().getRecordComponents()) {
                Method accessor = component.getAccessor();
                accessor.trySetAccessible();
                json.writeFieldName(component.getName());
                write(accessor.invoke(value), json);
            }
            json.writeEndObject();
        } else {
            json.writeString(text(value));
        }
    }

    private static String text(Object value) {
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        if (value instanceof ZonedDateTime time) {
            return time.toInstant().toString();
        }
        // An SQL date or time has no instant, and prints as ISO 8601 does.
        boolean sqlLocal = value instanceof java.sql.Date || value instanceof java.sql.Time;
        return value instanceof Date date && !sqlLocal ? date.toInstant().toString() : value.toString();
    }
}
