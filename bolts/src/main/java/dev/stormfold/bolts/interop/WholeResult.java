package dev.stormfold.bolts.interop;

import dev.stormfold.core.output.Change;
import dev.stormfold.core.output.ChangeSink;
import dev.stormfold.core.output.RowSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gives the result of a bounded job to a sink of changes, as one refresh in which every row is new and final. */
final class WholeResult implements RowSink {
    private static final byte[] NOTHING = {};

    private final ChangeSink sink;
    private List<Change> rows = new ArrayList<>();

    WholeResult(ChangeSink sink) {
        this.sink = sink;
    }

    @Override
    public void write(byte[] bytes, int from, int to) {
        rows.add(new Change(NOTHING, NOTHING, Arrays.copyOfRange(bytes, from, to), false, true, true));
    }

    @Override
    public void complete() {
        sink.take(1, rows);
        rows = List.of();
    }

    @Override
    public boolean publish() {
        return sink.publish(true);
    }
}
