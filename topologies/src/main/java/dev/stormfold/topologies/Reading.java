package dev.stormfold.topologies;

import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.Source;
import dev.stormfold.topologies.binding.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An input as one job reads it. All the job's flows from that input share it.
 *
 * @param recordKey the column by which a record replaces or deletes an earlier one, if records do
 */
record Reading(
        Source source,
        List<Field> columns,
        Term row,
        @Nullable Field recordKey) {
    Reading(Source source, List<Field> columns, Term row) {
        this(source, columns, row, null);
    }
}
