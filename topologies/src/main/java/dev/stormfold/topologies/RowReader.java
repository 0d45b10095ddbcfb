package dev.stormfold.topologies;

import dev.stormfold.core.JobException;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Fault;
import dev.stormfold.core.expression.Field;
import dev.stormfold.topologies.binding.JavaTypes;
import dev.stormfold.topologies.binding.Site;
import dev.stormfold.topologies.binding.Term;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes objects of a stage's output, as a next stage would. */
record RowReader(List<Field> fields, Expression objects) {
    static RowReader of(Planner.Ending ending, Site site) {
        List<Field> fields = ending.node().stage().outputFields();
        return new RowReader(
                fields, whole(ending.valuesFrom(fields, site), site).objects());
    }

    /** The row of a table: its one value, or its key and result. */
    static Term whole(List<Term> row, Site site) {
        return row.size() == 1
                ? row.get(0)
                : Term.record(
                        JavaTypes.of(Keyed.class, row.get(0).type(), row.get(1).type()), row, site);
    }

    @Nullable
    Object read(List<@Nullable Object> row) {
        Batch batch = new Batch(1);
        for (int i = 0; i < fields.size(); i++) {
            batch.put(fields.get(i), Values.column(fields.get(i).type(), new Object[] {row.get(i)}));
        }
        Object object = Values.get(Type.OBJECT, batch.get(objects), 0);
        Fault fault = batch.faults().get(0);
        if (fault != null) {
            throw fault.thrown() == null
                    ? JobException.failed(fault.cause())
                    : JobException.failed(fault.cause(), fault.thrown());
        }
        return object;
    }
}
