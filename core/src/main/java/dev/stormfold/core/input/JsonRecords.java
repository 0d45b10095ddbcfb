package dev.stormfold.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.stormfold.core.Hints;
import dev.stormfold.core.expression.Fault;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/**
 * Decodes a segment of JSON Lines with Jackson's streaming parser. A value becomes its text, as if it were a CSV cell; an
 * array or an object stays JSON. Fields that the job does not read are skipped.
 */
final class JsonRecords {
    private static final JsonFactory JSON =
            JsonFactory.builder().disable(JsonFactory.Feature.CHARSET_DETECTION).build();
    private static final String ADVICE = "Write one JSON object on each line.";

    // How well the field that set a column in this record was spelled.
    private static final byte UNSET = 0;
    private static final byte LOOSE = 1;
    private static final byte EXACT = 2;

    private final byte[] body;
    private final Segment segment;
    private final JsonPaths root;
    private final RowBuffer rows;
    private final byte[] matches;
    private int recordStart;

    JsonRecords(byte[] body, Segment segment, JsonPaths root, RowBuffer rows) {
        this.body = body;
        this.segment = segment;
        this.root = root;
        this.rows = rows;
        matches = new byte[root.columnCount()];
    }

    void decode() {
        for (RecordWalker line = new RecordWalker(body, segment); line.hasRecord(); line.next()) {
            rows.flushIfFull();
            boolean isRow;
            try {
                isRow = readRecord(line.start(), line.end());
            } catch (JsonProcessingException e) {
                rows.endBadRow(line.line(), new Fault("", explain(e, line)));
                continue;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            if (isRow) {
                rows.endRow(line.line());
            }
        }
    }

    private String explain(JsonProcessingException e, RecordWalker line) {
        String start = new String(body, line.start(), Math.min(3, line.end() - line.start()), UTF_8);
        if (start.startsWith("\uFEFF")) {
            return "the line starts with a byte-order mark. If files were joined, give each as an input.";
        }
        if (start.startsWith("[")) {
            return "a JSON array starts here. " + ADVICE + " jq -c '.[]' turns an array into that.";
        }
        // What Jackson adds after these marks is about its own settings and buffers.
        String reason =
                e.getOriginalMessage().split(" \\(start marker| \\(for | \\(not recognized|: enable `|, from `", 2)[0];
        return "not a JSON record: " + Hints.printable(reason) + ". " + ADVICE;
    }

    /** Returns false for a blank line. */
    private boolean readRecord(int from, int to) throws IOException {
        recordStart = from;
        Arrays.fill(matches, UNSET);
        try (JsonParser parser = JSON.createParser(body, from, to - from)) {
            JsonToken first = parser.nextToken();
            if (first == null) {
                return false;
            }
            if (first != JsonToken.START_OBJECT) {
                throw new JsonParseException(parser, "the line does not start with {");
            }
            readFields(parser, root);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "more follows the object");
            }
            return true;
        }
    }

    private void readFields(JsonParser parser, JsonPaths object) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonPaths field = object.child(name);
            JsonToken token = parser.nextToken();
            int start = token.isStructStart() && field.columns().length > 0 ? tokenStart(parser) : 0;
            if (token == JsonToken.START_OBJECT && field.leadsToColumns()) {
                readFields(parser, field);
            } else {
                parser.skipChildren();
            }
            for (int column : field.columns()) {
                if (claim(parser, field, column)) {
                    set(parser, token, start, column);
                }
            }
        }
    }

    private boolean claim(JsonParser parser, JsonPaths field, int column) throws JsonParseException {
        byte match = field.isExactly(column) ? EXACT : LOOSE;
        if (match == matches[column]) {
            throw new JsonParseException(parser, "the field " + Hints.quote(field.path()) + " is given twice");
        }
        matches[column] = (byte) Math.max(match, matches[column]);
        return match == matches[column];
    }

    private void set(JsonParser parser, JsonToken token, int start, int column) throws IOException {
        if (token == JsonToken.VALUE_NULL) {
            rows.setNull(column);
        } else if (token.isStructStart()) {
            rows.set(column, body, start, tokenStart(parser) + 1);
        } else {
            char[] text = parser.getTextCharacters();
            int from = parser.getTextOffset();
            int to = from + parser.getTextLength();
            if (isAscii(text, from, to)) {
                rows.set(column, text, from, to);
            } else {
                ByteBuffer bytes = encode(parser);
                rows.set(column, bytes.array(), bytes.arrayOffset(), bytes.arrayOffset() + bytes.limit());
            }
        }
    }

    private static ByteBuffer encode(JsonParser parser) throws IOException {
        try {
            return UTF_8.newEncoder().encode(CharBuffer.wrap(parser.getText().toCharArray()));
        } catch (CharacterCodingException e) {
            throw new JsonParseException(parser, "a string holds half of a surrogate pair", e);
        }
    }

    private int tokenStart(JsonParser parser) {
        return recordStart + (int) parser.currentTokenLocation().getByteOffset();
    }

    private static boolean isAscii(char[] text, int from, int to) {
        int seen = 0;
        for (int at = from; at < to; at++) {
            seen |= text[at];
        }
        return seen < 0x80;
    }
}
