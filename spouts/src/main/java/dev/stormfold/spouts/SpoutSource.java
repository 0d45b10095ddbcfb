package dev.stormfold.spouts;

import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.Source;
import java.util.List;

/** A source that brings its own spout. */
public interface SpoutSource extends Source {
    LaneSpout spout(List<Field> columns);

    /** Refuses, before any work and within seconds, an input that cannot be reached. */
    default void check() {}
}
