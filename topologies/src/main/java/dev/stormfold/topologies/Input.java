package dev.stormfold.topologies;

import dev.stormfold.topologies.binding.Site;
import dev.stormfold.topologies.binding.Term;

/** Where a job's rows come from. {@link Sources} makes one. */
public abstract class Input<T> {
    Input() {}

    /** Makes this the source of a plan, and returns its row. */
    abstract Term read(Draft draft, Site site);
}
