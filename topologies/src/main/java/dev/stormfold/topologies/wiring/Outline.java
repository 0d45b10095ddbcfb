package dev.stormfold.topologies.wiring;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.utils.Utils;

/** Describes a job's topology for people: its components in the order that data flows, with their groupings. */
public final class Outline {
    private Outline() {}

    public static String of(StormTopology topology) {
        StringBuilder text = new StringBuilder();
        Set<String> described = new HashSet<>();
        new TreeMap<>(topology.get_spouts()).forEach((name, spout) -> {
            describe(name, spout.get_spout_object(), spout.get_common(), text);
            described.add(name);
            describeReady(topology, described, text);
        });
        return text.toString();
    }

    /** Describes the bolts all of whose data comes from components that are described. */
    private static void describeReady(StormTopology topology, Set<String> described, StringBuilder text) {
        new TreeMap<>(topology.get_bolts()).forEach((name, bolt) -> {
            boolean ready = bolt.get_common().get_inputs().keySet().stream()
                    .filter(stream -> stream.get_streamId().equals(Utils.DEFAULT_STREAM_ID))
                    .allMatch(stream -> described.contains(stream.get_componentId()));
            if (ready && described.add(name)) {
                describe(name, bolt.get_bolt_object(), bolt.get_common(), text);
                describeReady(topology, described, text);
            }
        });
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
        if (!grouping.is_set_fields()) {
            return "NearbyGrouping";
        }
        List<String> fields = grouping.get_fields();
        return fields.isEmpty() ? "globalGrouping" : "fieldsGrouping(" + String.join(", ", fields) + ")";
    }
}
