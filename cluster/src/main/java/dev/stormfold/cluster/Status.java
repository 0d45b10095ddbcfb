package dev.stormfold.cluster;

import dev.stormfold.core.board.Progress;
import dev.stormfold.core.plan.Synopsis;
import dev.stormfold.core.run.Summary;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a job on a cluster stands.
 *
 * @param name the topology's
 * @param time how long it has run, or how long it ran
 * @param workers the host and port of each, as Nimbus has placed them
 * @param progress what the workers report, or null if this machine cannot see the state
 * @param summary that of a job that is done
 * @param error why it failed, or else the last error that Storm has of it
 * @param remark why there is no progress to show, or no worker
 */
public record Status(
        String name,
        State state,
        Synopsis job,
        Duration time,
        List<String> workers,
        @Nullable Progress progress,
        @Nullable Summary summary,
        @Nullable String error,
        @Nullable String remark) {

    public enum State {
        /** Nimbus has given it no slots. */
        WAITING,
        /** Some of its workers have yet to open their tasks. */
        STARTING,
        RUNNING,
        /** Nimbus runs it, and only the state could tell more. */
        ACTIVE,
        /** Someone has deactivated the topology. */
        INACTIVE,
        REBALANCING,
        STOPPING,
        DONE,
        FAILED,
        STOPPED;

        /** Whether it works no more, though it still holds its name and its slots. */
        public boolean isOver() {
            return this == DONE || this == FAILED || this == STOPPED;
        }
    }
}
