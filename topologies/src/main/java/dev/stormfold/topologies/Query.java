package dev.stormfold.topologies;

import dev.stormfold.core.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job whose rows come back to the program as objects. Runners call these methods; programs need not. */
public interface Query<T> {
    /** The job, with the caller as its output. */
    Plan plan();

    /** Makes an object of one output row. */
    T toObject(List<@Nullable Object> row);
}
