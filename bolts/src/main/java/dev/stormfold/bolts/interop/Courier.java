package dev.stormfold.bolts.interop;

import dev.stormfold.core.output.Change;
import dev.stormfold.core.output.ChangeSink;
import dev.stormfold.core.output.Schema;
import dev.stormfold.core.run.Run;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.storm.tuple.Tuple;

/**
 * Emits changes as tuples that are anchored to a receipt, and counts them as published when that has been acked. One
 * batch is out at a time, so a batch that is sent again never overwrites a later change.
 */
final class Courier implements ChangeSink {
    private static final int MOST_TUPLES = 1024;
    private static final long PATIENCE_MICROS = TimeUnit.SECONDS.toMicros(30);

    private final TupleOutput output;
    private final Schema schema;
    private final Run run;
    private final Deque<Change> unacked = new ArrayDeque<>();
    private int batchSize = MOST_TUPLES;

    /** How many of the first changes are out, with which receipt, and since when. */
    private int sent;

    private long receipt;
    private long sentAt;
    private boolean complained;

    Courier(TupleOutput output, Schema schema, Run run) {
        this.output = output;
        this.schema = schema;
        this.run = run;
    }

    @Override
    public void take(long refresh, List<Change> changes) {
        changes.stream().filter(Change::differs).sorted(Change.ORDER).forEachOrdered(unacked::add);
    }

    @Override
    public boolean publish(boolean stopping) {
        if (sent > 0 && run.surroundings().now() - sentAt > PATIENCE_MICROS) {
            complain("have not acked their tuples for 30 s; the job waits until they do");
        }
        return unacked.isEmpty();
    }

    @Override
    public void wasPublished() {
        unacked.clear();
    }

    /** Takes the next receipt. Returns whether it told that the last of the changes had been acked. */
    boolean receive(Tuple next, Consumer<List<Object>> emit) {
        boolean wasOut = sent > 0;
        if (wasOut && next.getLong(1) == receipt) {
            for (; sent > 0; sent--) {
                unacked.remove();
            }
            batchSize = Math.min(2 * batchSize, MOST_TUPLES);
            complained &= !unacked.isEmpty();
        } else if (wasOut) {
            // Slow bolts might never get through as many before the timeout.
            batchSize = Math.max(1, sent / 2);
            complain("failed a tuple or took too long; sending it again");
        }
        List<Change> batch = unacked.stream().limit(batchSize).toList();
        if (!batch.isEmpty()) {
            ChangedRow.of(batch, schema.columns()).forEach(row -> emit.accept(output.tuple(row)));
        }
        sent = batch.size();
        receipt = next.getLong(0);
        sentAt = run.surroundings().now();
        return wasOut && unacked.isEmpty();
    }

    private void complain(String what) {
        if (!complained) {
            complained = true;
            run.notice("the bolts that take " + output.describe() + " " + what);
        }
    }
}
