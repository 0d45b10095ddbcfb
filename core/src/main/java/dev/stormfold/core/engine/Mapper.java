package dev.stormfold.core.engine;

import dev.stormfold.core.JobException;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Fault;
import dev.stormfold.core.input.Decoder;
import dev.stormfold.core.input.Origin;
import dev.stormfold.core.input.Origins;
import dev.stormfold.core.lane.Message;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.Rejects;
import dev.stormfold.core.plan.Step;
import dev.stormfold.core.run.Counts;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a chunk, or a page of the stage before, into a partial for every shard. It keeps nothing between them. */
public final class Mapper {
    private static final byte[] NOTHING = {};

    private final Round round;
    private final Decoder decoder;
    private final Output.@Nullable File rejects;
    private final Combiner combiner;

    /** With no file of rejects, a bad row stops the job. */
    public Mapper(Round round, Decoder decoder, Output.@Nullable File rejects) {
        this.round = round;
        this.decoder = decoder;
        this.rejects = rejects;
        this.combiner = new Combiner(round);
    }

    /** Returns the partials by shard. Empty ones count too: they keep each shard's lane free of gaps. */
    public List<Message> map(Message chunk) {
        Ledger ledger = new Ledger();
        if (round.index() > 0) {
            ledger.add(chunk.head());
        }
        ledger.count(round.index(), Counts.ZERO);

        ledger.sightings().add(decoder.decode(chunk.head(), chunk.body(), (batch, origins) -> {
            if (ledger.failure() == null) {
                ledger.count(round.index(), map(batch));
                setAside(chunk, batch, origins, ledger);
            }
        }));

        byte[][] bodies = combiner.finish();
        byte[] head = ledger.toBytes();
        List<Message> partials = new ArrayList<>();
        for (int shard = 0; shard < bodies.length; shard++) {
            boolean carriesLedger = shard == chunk.number() % bodies.length || ledger.failure() != null;
            partials.add(chunk.with(carriesLedger ? head : NOTHING, bodies[shard]));
        }
        return partials;
    }

    private Counts map(Batch batch) {
        Batch rows = batch.withoutRejected();
        // Once `each` has made rows of elements, a filter drops pairs, and no longer rows of the input.
        Batch kept = rows;
        boolean expanded = false;
        long filtered = 0;
        for (Step step : round.stage().steps()) {
            expanded |= step instanceof Step.Each;
            Batch next = step.apply(rows).withoutRejected();
            if (!expanded) {
                filtered += rows.withoutRejected().size() - next.size();
                kept = next;
            }
            rows = next;
        }
        Pairs pairs = Pairs.of(round.stage(), rows);
        combiner.add(pairs);
        return Counts.ofMap(
                batch.size(),
                kept.withoutRejected().size(),
                filtered,
                batch.faults().size(),
                pairs.size());
    }

    private void setAside(Message chunk, Batch batch, Origins origins, Ledger ledger) {
        ByteWriter badRows = new ByteWriter();
        for (Map.Entry<Integer, Fault> bad : batch.faults().entrySet()) {
            Origin origin = origins.of(bad.getKey());
            Fault fault = bad.getValue();
            if (rejects != null) {
                Rejects.format(rejects, origin, fault, badRows);
                if (round.index() > 0) {
                    // The lanes of a later stage interleave, so each row needs a place of its own.
                    ledger.rejects().add(Rejects.Block.of(round.index(), origin.order(), badRows));
                    badRows.clear();
                }
            } else if (fault.thrown() != null) {
                // The exception is worth more to its author than the order of errors, and it cannot ride in a partial.
                throw JobException.failed(origin + ": " + fault, fault.thrown());
            } else {
                ledger.fail(origin + ": " + fault
                        + "\nCorrect the row, or set bad rows aside in a rejects file (--rejects FILE).");
                return;
            }
        }
        if (badRows.size() > 0) {
            byte[] order = ByteBuffer.allocate(Integer.BYTES + Long.BYTES)
                    .putInt(chunk.lane())
                    .putLong(chunk.number())
                    .array();
            ledger.rejects().add(Rejects.Block.of(round.index(), order, badRows));
        }
    }
}
