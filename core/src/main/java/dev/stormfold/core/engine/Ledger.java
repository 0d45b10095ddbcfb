package dev.stormfold.core.engine;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.input.Sightings;
import dev.stormfold.core.output.Rejects;
import dev.stormfold.core.run.Counts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts and bad rows, on their way to the sink. They ride in the heads of partials and pages, and so are applied exactly
 * once along with the data.
 */
final class Ledger {
    private final List<Counts> stages = new ArrayList<>();
    private final List<Rejects.Block> rejects = new ArrayList<>();
    private final Sightings sightings = new Sightings();

    private @Nullable String failure;

    List<Counts> stages() {
        return stages;
    }

    List<Rejects.Block> rejects() {
        return rejects;
    }

    Sightings sightings() {
        return sightings;
    }

    /** The bad row that stops the job. It travels in order, so that it is the first of its lane that users hear of. */
    @Nullable
    String failure() {
        return failure;
    }

    void fail(String message) {
        failure = message;
    }

    void count(int stage, Counts counts) {
        while (stages.size() <= stage) {
            stages.add(Counts.ZERO);
        }
        stages.set(stage, stages.get(stage).plus(counts));
    }

    /** Adds another ledger, from its bytes. No bytes are an empty one. */
    void add(byte[] bytes) {
        ByteReader in = new ByteReader(bytes);
        if (!in.hasMore()) {
            return;
        }
        for (int stage = 0, count = in.readSize(); stage < count; stage++) {
            count(stage, Counts.ofMap(in.readCount(), in.readCount(), in.readCount(), in.readCount(), in.readCount()));
            count(stage, Counts.ofReduce(in.readCount(), in.readCount()));
        }
        for (int count = in.readSize(); count > 0; count--) {
            rejects.add(new Rejects.Block(in.readSize(), in.readSized(), in.readSized()));
        }
        sightings.add(Sightings.read(in));

        if (in.hasMore()) {
            failure = in.readString();
        }
    }

    byte[] toBytes() {
        ByteWriter out = new ByteWriter();
        out.writeCount(stages.size());
        for (Counts counts : stages) {
            out.writeCount(counts.read());
            out.writeCount(counts.mapped());
            out.writeCount(counts.filtered());
            out.writeCount(counts.rejected());
            out.writeCount(counts.emitted());
            out.writeCount(counts.aggregated());
            out.writeCount(counts.groups());
        }
        out.writeCount(rejects.size());
        for (Rejects.Block block : rejects) {
            out.writeCount(block.stage());
            out.writeSized(block.order());
            out.writeSized(block.rows());
        }
        sightings.write(out);

        if (failure != null) {
            out.writeString(failure);
        }
        return out.toArray();
    }
}
