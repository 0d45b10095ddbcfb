package dev.stormfold.topologies;

import dev.stormfold.core.output.Output;

/** Where a job's result goes. {@link Sinks} makes one. */
public final class Sink {
    private final Output output;

    Sink(Output output) {
        this.output = output;
    }

    /** Keeps text exactly. Otherwise CSV puts an apostrophe before text that a spreadsheet would run as a formula. */
    public Sink exact() {
        if (output instanceof Output.File file) {
            return new Sink(new Output.File(file.path(), file.format(), true, file.place()));
        }
        return new Sink(new Output.Stdout(((Output.Stdout) output).format(), true));
    }

    Output output() {
        return output;
    }
}
