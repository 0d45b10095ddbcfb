package dev.stormfold.spouts.kafka;

import dev.stormfold.core.engine.Reading;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.state.Journal;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where every partition starts and ends, as of one moment. The first lane to look saves it for all. So a lane whose
 * worker starts late, or dies before its first save, reads no more and no less for that.
 */
final class FirstStart {
    private final @Nullable String state;
    private final String part;
    private final Run run;

    /** With no state, or with one lane, there is nobody to agree with. */
    FirstStart(Reading reading, Run run) {
        state = reading.lanes() > 1 ? reading.mode().state() : null;
        part = reading.startPart();
        this.run = run;
    }

    /** The cursors that were saved, or else those that are found now. */
    List<Cursor> agree(Supplier<List<Cursor>> find) {
        if (state == null) {
            return find.get();
        }
        Journal journal = new Journal(run.surroundings().store(state, part));
        while (true) {
            List<byte[]> saved = journal.load().log();
            if (!saved.isEmpty()) {
                return Cursor.read(saved.get(0));
            }
            List<Cursor> found = find.get();
            if (run.unlessOver(() -> journal.save(List.of(Cursor.step(found, 0)), false)) || run.isOver()) {
                return found;
            }
        }
    }
}
