package dev.stormfold.spouts.interop;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.column.ColumnNames;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.plan.Parallelism;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.OutputFieldsGetter;
import org.apache.storm.utils.Utils;

/** Someone else's spout, as it was when it was handed over, and which of its streams a job takes. It is immutable. */
public final class ForeignSpout implements Serializable {
    private final byte[] serialized;
    private final String name;
    private final Map<String, List<String>> fields;
    private final Map<String, Object> settings;
    private final List<String> streams;
    private final int tasks;

    /** Takes its default stream, or else its only one, and runs one copy. */
    public ForeignSpout(IRichSpout spout) {
        serialized = Utils.javaSerialize(spout);
        String simpleName = spout.getClass().getSimpleName();
        name = simpleName.isEmpty() ? "the spout" : simpleName;
        OutputFieldsGetter declared = new OutputFieldsGetter();
        spout.declareOutputFields(declared);
        fields = new TreeMap<>();
        declared.getFieldsDeclaration()
                .forEach((stream, info) -> fields.put(stream, List.copyOf(info.get_output_fields())));
        Map<String, Object> own = spout.getComponentConfiguration();
        settings = own == null ? Map.of() : new HashMap<>(own);
        streams = fields.size() == 1 ? List.copyOf(fields.keySet()) : List.of(Utils.DEFAULT_STREAM_ID);
        tasks = 1;
    }

    private ForeignSpout(ForeignSpout other, List<String> streams, int tasks) {
        this.serialized = other.serialized;
        this.name = other.name;
        this.fields = other.fields;
        this.settings = other.settings;
        this.streams = streams;
        this.tasks = tasks;
    }

    public ForeignSpout withStreams(List<String> others) {
        if (others.isEmpty()) {
            throw JobException.invalid("name a stream\n" + Hints.choices("", "streams", fields.keySet()));
        }
        return new ForeignSpout(this, List.copyOf(others), tasks);
    }

    public ForeignSpout withTasks(int count) {
        if (count < 1 || count > Parallelism.LIMIT) {
            throw JobException.invalid("a spout may have from 1 to " + Parallelism.LIMIT + " tasks, not " + count);
        }
        return new ForeignSpout(this, streams, count);
    }

    /** Refuses a stream that the spout does not declare, and a column that a stream has no field for. */
    public void require(List<Field> columns, Set<String> optional) {
        for (String stream : streams) {
            List<String> names = fields.get(stream);
            if (names == null) {
                throw JobException.invalid(name + " declares no stream " + Hints.quote(stream) + "\n"
                        + Hints.choices(stream, "streams", fields.keySet()));
            }
            for (Field column : columns) {
                if (!optional.contains(column.name()) && names.stream().noneMatch(field -> feeds(field, column))) {
                    throw JobException.invalid("the stream " + Hints.quote(stream) + " of " + name + " has no field "
                            + Hints.quote(column.name()) + "\n" + Hints.choices(column.name(), "fields", names));
                }
            }
        }
    }

    /** Whether a tuple's field is a column, or holds it as a map or a record may. */
    static boolean feeds(String field, Field column) {
        return (ColumnNames.loose(column.name()) + ".").startsWith(ColumnNames.loose(field) + ".");
    }

    IRichSpout copy() {
        return Utils.javaDeserialize(serialized, IRichSpout.class);
    }

    String name() {
        return name;
    }

    /** The fields of every stream that it declares. */
    Map<String, List<String>> fields() {
        return fields;
    }

    List<String> streams() {
        return streams;
    }

    /** Its component configuration. */
    Map<String, Object> settings() {
        return settings;
    }

    /** How many copies run, if there are lanes enough. */
    int tasks() {
        return settings.get(Config.TOPOLOGY_MAX_TASK_PARALLELISM) instanceof Number most
                ? Math.max(1, Math.min(tasks, most.intValue()))
                : tasks;
    }
}
