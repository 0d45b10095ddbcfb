package dev.stormfold.core.lane;

import dev.stormfold.core.JobException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** The receiving end of some lanes. It applies each lane's messages once and in order, however they arrive. */
public final class Inbox {
    private final Consumer<Message> apply;
    private final Lane[] lanes;
    private int ended;

    private static final class Lane {
        final Map<Long, Waiting> early = new HashMap<>();
        long applied;
    }

    private record Waiting(Message message, List<Runnable> whenApplied) {}

    public Inbox(int lanes, Consumer<Message> apply) {
        this.apply = apply;
        this.lanes = new Lane[lanes];
        for (int i = 0; i < lanes; i++) {
            this.lanes[i] = new Lane();
        }
    }

    /** Runs {@code whenApplied} once this message, or an earlier copy of it, has been applied. */
    public void offer(Message message, Runnable whenApplied) {
        Lane lane = lanes[message.lane()];
        if (message.number() < lane.applied) {
            whenApplied.run();
            return;
        }
        if (message.settled() > lane.applied) {
            throw JobException.failed("a task restarted and lost what it had received\nRun the job again.");
        }
        lane.early.putIfAbsent(message.number(), new Waiting(message, new ArrayList<>()));
        Objects.requireNonNull(lane.early.get(message.number())).whenApplied().add(whenApplied);
        for (Waiting next = lane.early.remove(lane.applied); next != null; next = lane.early.remove(lane.applied)) {
            apply.accept(next.message());
            lane.applied++;
            ended += next.message().last() ? 1 : 0;
            next.whenApplied().forEach(Runnable::run);
        }
    }

    /** How many messages of a lane have been applied. */
    public long applied(int lane) {
        return lanes[lane].applied;
    }

    /** Whether every lane has been applied up to its end mark. This is the barrier between map and reduce. */
    public boolean isComplete() {
        return ended == lanes.length;
    }
}
