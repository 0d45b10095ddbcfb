package dev.stormfold.cluster;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.board.Board;
import dev.stormfold.core.board.Outcome;
import dev.stormfold.core.board.Progress;
import org.jspecify.annotations.Nullable;

/**
 * What a job's board shows at one moment.
 *
 * @param unseen why this machine cannot tell, if it cannot
 */
record Reports(
        @Nullable Outcome outcome,
        @Nullable Progress progress,
        boolean stopping,
        @Nullable String unseen) {
    static Reports read(@Nullable String state, String id) {
        if (state == null) {
            return none("the job has no state for its workers to report to");
        }
        Outcome outcome = null;
        try {
            Board board = Board.of(state, id);
            outcome = board.outcome();
            if (outcome == null && !board.exists()) {
                return none("this machine sees no reports of the job in " + Hints.printable(state));
            }
            return new Reports(outcome, board.progress(), board.isStopping(), null);
        } catch (JobException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw JobException.interrupted();
            }
            return new Reports(outcome, null, false, e.getMessage());
        }
    }

    private static Reports none(String why) {
        return new Reports(null, null, false, why);
    }
}
