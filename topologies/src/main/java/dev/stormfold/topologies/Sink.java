package dev.stormfold.topologies;

import dev.stormfold.core.output.Output;
import dev.stormfold.topologies.binding.Part;
import java.util.List;

/** Where a job's result goes. {@link Sinks} makes one. */
public abstract class Sink {
    Sink() {}

    /** Keeps text exactly. Otherwise CSV puts an apostrophe before text that a spreadsheet would run as a formula. */
    public Sink exact() {
        return this;
    }

    abstract Output output(List<Part> columns);
}
