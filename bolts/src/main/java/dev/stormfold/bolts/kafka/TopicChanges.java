package dev.stormfold.bolts.kafka;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.output.Change;
import dev.stormfold.core.output.ChangeSink;
import dev.stormfold.core.output.Schema;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Writes a following job's refreshes. The brokers know which ones they have, so it saves only whether there were any. */
final class TopicChanges implements ChangeSink {
    private final Schema schema;
    private final Transactions transactions;
    private final NavigableMap<Long, List<Change>> waiting = new TreeMap<>();

    /** The number of the last refresh that had anything to write. */
    private long last;

    TopicChanges(Schema schema, Transactions transactions) {
        this.schema = schema;
        this.transactions = transactions;
    }

    @Override
    public void take(long refresh, List<Change> changes) {
        List<Change> news = changes.stream().filter(Change::differs).toList();
        if (!news.isEmpty()) {
            waiting.put(refresh, news);
            last = refresh;
        }
    }

    @Override
    public boolean publish(boolean stopping) {
        boolean done = waiting.isEmpty() ? transactions.keepAlive() : transactions.publish(last, 0, this::write);
        if (done) {
            wasPublished();
        }
        return done;
    }

    private void write(long after, RecordWriter.Receiver topic) {
        RecordWriter records = new RecordWriter(schema, topic);
        for (List<Change> refresh : waiting.tailMap(after, false).values()) {
            refresh.forEach(change -> records.add(new ByteReader(change.row()), change.deleted()));
        }
        records.flush();
    }

    @Override
    public void wasPublished() {
        if (!waiting.isEmpty()) {
            transactions.markWritten();
            waiting.clear();
        }
    }

    @Override
    public List<byte[]> save() {
        return transactions.hasWritten() ? List.of(new byte[] {1}) : List.of();
    }

    @Override
    public void restore(List<byte[]> saved) {
        if (!saved.isEmpty()) {
            transactions.markWritten();
        }
    }
}
