package dev.stormfold.core.output;

import dev.stormfold.core.expression.Field;
import dev.stormfold.core.run.Run;
import java.util.List;

/** Takes rows in their {@link RowFormat} and in order, and shows none of them before it is told to publish. */
public interface RowSink {
    /** Takes one row. */
    void write(byte[] bytes, int from, int to);

    /** Called after the last row. A full disk shows here at the latest. */
    void complete();

    /** Returns false if that cannot be done now, as when a database is away. It is then called again, about once a second. */
    boolean publish();

    static RowSink open(Output output, List<Field> columns, Run run) {
        if (output instanceof Output.Caller) {
            return new CallerSink(columns, run);
        }
        TextSink text = new TextSink(output, columns, run);
        boolean table = output instanceof Output.Stdout stdout && stdout.format() == OutputFormat.TABLE;
        return table ? new TableSink(columns, text) : text;
    }
}
