package dev.stormfold.topologies.wiring;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.utils.Utils;

/** Describes a job's topology for people: its components in the order that data flows, with their groupings. */
public final class Outline {
    private Outline() {}

    public static String of(StormTopology topology) {
        StringBuilder text = new StringBuilder();
        topology.get_spouts().forEach((name, spout) -> {
            describe(name, spout.get_spout_object(), spout.get_common(), text);
            describeBoltsAfter(name, topology, text);
        });
        return text.toString();
    }

    private static void describeBoltsAfter(String upstream, StormTopology topology, StringBuilder text) {
        for (Map.Entry<String, Bolt> bolt : topology.get_bolts().entrySet()) {
            ComponentCommon common = bolt.getValue().get_common();
            if (common.get_inputs().containsKey(new GlobalStreamId(upstream, Utils.DEFAULT_STREAM_ID))) {
                describe(bolt.getKey(), bolt.getValue().get_bolt_object(), common, text);
                describeBoltsAfter(bolt.getKey(), topology, text);
            }
        }
    }

    private static void describe(String name, ComponentObject component, ComponentCommon common, StringBuilder text) {
        List<String> inputs = new ArrayList<>();
        common.get_inputs().forEach((stream, grouping) -> {
            boolean data = stream.get_streamId().equals(Utils.DEFAULT_STREAM_ID);
            String from = (data ? "from " : stream.get_streamId() + " from ") + stream.get_componentId();
            inputs.add(data ? 0 : inputs.size(), from + " by " + describe(grouping));
        });
        String type = Utils.getSetComponentObject(component).getClass().getSimpleName();
        String line = String.format(
                "%-9s %-12s × %-3s %s", name, type, common.get_parallelism_hint(), String.join("; ", inputs));
        text.append(line.stripTrailing()).append('\n');
    }

    private static String describe(Grouping grouping) {
        List<String> fields = grouping.get_fields();
        return fields.isEmpty() ? "globalGrouping" : "fieldsGrouping(" + String.join(", ", fields) + ")";
    }
}
