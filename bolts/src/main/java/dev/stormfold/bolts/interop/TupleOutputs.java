package dev.stormfold.bolts.interop;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.engine.Target;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;

/** The outputs of a sink bolt that are tuples, by stream. */
public record TupleOutputs(Map<String, TupleOutput> streams) implements Serializable {
    public static TupleOutputs of(Target target) {
        Map<String, TupleOutput> streams = new LinkedHashMap<>();
        for (Target.Exit exit : target.exits()) {
            if (exit.output() instanceof TupleOutput output) {
                String stream =
                        output.stream() == null ? "results-" + (exit.edge().index() + 1) : output.stream();
                if (streams.put(stream, output) != null) {
                    throw JobException.invalid("two outputs are tuples on the stream " + Hints.quote(stream)
                            + "\nGive each a stream of its own, as in Sinks.tuples(\"totals\").");
                }
            }
        }
        return new TupleOutputs(streams);
    }

    public void declare(OutputFieldsDeclarer declarer) {
        streams.forEach((stream, output) -> declarer.declareStream(stream, output.fields()));
    }

    /** Nimbus adds the classes that a component registers to those of the whole topology. */
    public void registerClasses(Map<String, Object> componentSettings) {
        if (!streams.isEmpty()) {
            componentSettings.put(
                    Config.TOPOLOGY_KRYO_REGISTER,
                    List.of(BigDecimal.class.getName(), Instant.class.getName(), LocalDate.class.getName()));
        }
    }

    /** Anchors what is waiting to a receipt, which the caller then acks. Returns whether a sink has just caught up. */
    public boolean receive(Tuple receipt, OutputCollector collector) {
        boolean caughtUp = false;
        for (Map.Entry<String, TupleOutput> stream : streams.entrySet()) {
            Courier courier = stream.getValue().courier();
            caughtUp |= courier != null
                    && courier.receive(receipt, values -> collector.emit(stream.getKey(), receipt, values));
        }
        return caughtUp;
    }
}
