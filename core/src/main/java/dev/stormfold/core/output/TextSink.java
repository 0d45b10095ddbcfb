package dev.stormfold.core.output;

import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.run.Run;
import java.io.IOException;
import java.util.List;

/** Writes a header and rows to a file or a stream. */
final class TextSink implements RowSink {
    private static final int BUFFER_BYTES = 128 << 10;

    private final ByteWriter buffer = new ByteWriter();
    private final Draft draft;

    TextSink(Output output, List<Field> columns, Run run) {
        draft = Draft.of(output, run);
        RowFormat.of(output, columns).writeHeader(buffer);
    }

    @Override
    public void write(byte[] bytes, int from, int to) {
        buffer.write(bytes, from, to);
        if (buffer.size() >= BUFFER_BYTES) {
            flush();
        }
    }

    @Override
    public void complete() {
        flush();
        try {
            draft.complete();
        } catch (IOException e) {
            throw draft.explain(e);
        }
    }

    @Override
    public boolean publish() {
        try {
            draft.publish();
            return true;
        } catch (IOException e) {
            throw draft.explain(e);
        }
    }

    private void flush() {
        try {
            draft.stream().write(buffer.array(), 0, buffer.size());
        } catch (IOException e) {
            throw draft.explain(e);
        }
        buffer.clear();
    }
}
