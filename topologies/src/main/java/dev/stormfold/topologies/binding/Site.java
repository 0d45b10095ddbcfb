package dev.stormfold.topologies.binding;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.expression.BadValue;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Fault;
import java.io.Serializable;
import java.util.List;

/**
 * A step of a job, and the line of the user's program that added it.
 *
 * @param forGroups whether the step runs after the shuffle, where there is no row to set aside
 */
public record Site(String step, Place place, boolean forGroups) implements Serializable {
    /** For a step that runs on rows. The place is that of whoever called the class that calls this. */
    public static Site ofRows(String step) {
        return new Site(step, caller(), false);
    }

    /** For a step that runs on groups. */
    public static Site ofGroups(String step) {
        return new Site(step, caller(), true);
    }

    private static Place caller() {
        List<StackWalker.StackFrame> frames =
                StackWalker.getInstance().walk(all -> all.skip(2).limit(8).toList());
        for (StackWalker.StackFrame frame : frames) {
            if (!frame.getClassName().equals(frames.get(0).getClassName()) && frame.getFileName() != null) {
                return new Place(frame.getFileName(), frame.getLineNumber(), 0);
            }
        }
        return Place.NOWHERE;
    }

    public Site onRows() {
        return new Site(step, place, false);
    }

    public Site onGroups() {
        return new Site(step, place, true);
    }

    /** Refuses the step while the job is planned. */
    public JobException invalid(String message) {
        return JobException.invalid(place, step + ": " + message);
    }

    /** Stops the job for what the step threw. */
    public JobException failed(Exception thrown) {
        return JobException.failed(explain(thrown), thrown);
    }

    /** Rejects the row for which the step threw, or stops the job if that was a group. */
    void fault(Batch batch, int row, String column, Exception thrown) {
        if (forGroups) {
            throw failed(thrown);
        }
        if (thrown instanceof BadValue) {
            batch.reject(
                    row, new Fault(column, column.isEmpty() ? explain(thrown) : String.valueOf(thrown.getMessage())));
        } else {
            batch.reject(row, new Fault("", explain(thrown), thrown));
        }
    }

    private String explain(Exception thrown) {
        return thrown instanceof BadValue
                ? this + ": " + thrown.getMessage()
                : this + " threw " + Hints.printable(thrown.toString());
    }

    @Override
    public String toString() {
        return place.file().isEmpty() ? step : step + " at " + place;
    }
}
