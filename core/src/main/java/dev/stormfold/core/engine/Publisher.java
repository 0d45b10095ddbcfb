package dev.stormfold.core.engine;

import dev.stormfold.core.lane.Message;
import dev.stormfold.core.state.Saver;

/** The end of a job: it takes the last pages, checks the accounts, publishes, and finishes the run. */
public sealed interface Publisher permits BoundedPublisher, FollowingPublisher {
    /** Takes a page of this exit, whose lane is the number of its shard. */
    void receive(int exit, Message page);

    /** Called about once a second. Where messages may be lost, it also asks for what is overdue. */
    void tick(boolean lossy);

    /** Tries again to publish what a sink could not. */
    void proceed();

    /** {@code reload} is to put a newly opened publisher in this one's place. It must then be told to {@link #proceed}. */
    static Publisher open(Target target, Saver.Place place, Confirmer confirmer, Runnable reload) {
        return target.mode().follows()
                ? new FollowingPublisher(target, place, confirmer, reload)
                : new BoundedPublisher(target, place.run(), confirmer);
    }
}
