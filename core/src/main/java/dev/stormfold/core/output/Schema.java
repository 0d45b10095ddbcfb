package dev.stormfold.core.output;

import dev.stormfold.core.JobException;
import dev.stormfold.core.expression.Field;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a sink knows of the rows that it gets.
 *
 * @param keys the columns that tell rows apart: the window's and the key's. With none, there is one row at most
 * @param keyed false if the job left some of those out of its rows, so that the columns cannot tell rows apart
 * @param zone that of the windows, if they are of time
 * @param writer names the job's state, or this run if it has none. A refresh's number means nothing under another writer
 */
public record Schema(
        String job,
        List<Field> columns,
        List<Integer> keys,
        boolean keyed,
        @Nullable ZoneId zone,
        String writer) implements Serializable {

    /** Refuses an output that tells rows apart by their keys, if the rows do not have them. */
    public void requireKeys(String output) {
        if (!keyed) {
            throw JobException.invalid("cannot follow into " + output
                    + ": the rows leave out part of their key or window, so a change cannot say which row it replaces"
                    + "\nKeep those columns in the result, or write to a file.");
        }
    }
}
