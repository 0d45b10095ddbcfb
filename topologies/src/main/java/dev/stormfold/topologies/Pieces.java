package dev.stormfold.topologies;

import dev.stormfold.bolts.MapBolt;
import dev.stormfold.bolts.ReduceBolt;
import dev.stormfold.bolts.SinkBolt;
import dev.stormfold.bolts.Streams;
import dev.stormfold.core.engine.Blueprint;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.spouts.LaneSpout;
import dev.stormfold.topologies.binding.Site;
import dev.stormfold.topologies.wiring.Wiring;
import java.util.List;
import org.apache.storm.tuple.Fields;

/** The four components of a job with one stage, to wire by hand. The sink must have one task, and the rest any number. */
public final class Pieces {
    /** How the map bolt groups the spout's tuples. Another grouping is as exact, but may replay slow chunks. */
    public static final Fields BY_CHUNK = Streams.BY_CHUNK;

    /** How the reduce bolt must group the map bolt's tuples, and the sink's {@link #confirmations}. */
    public static final Fields BY_SHARD = new Fields(Streams.SHARD);

    private final Blueprint blueprint;
    private final Blueprint.Station station;

    Pieces(Plan plan, Site site) {
        List<Blueprint.Station> stations = new Blueprint(plan, Wiring.shape(plan)).stations();
        if (stations.size() > 1
                || stations.get(0).inlets().size() > 1
                || plan.outlets().size() > 1) {
            throw site.invalid("with latest, then(), unite or and(...), a job has more than four components\n"
                    + "Use addTo(builder, prefix), which wires them all.");
        }
        blueprint = new Blueprint(plan, Wiring.handOver(plan));
        station = blueprint.stations().get(0);
    }

    public LaneSpout spout() {
        return Wiring.spout(blueprint.reads().get(0));
    }

    public MapBolt map() {
        return Wiring.mapBolt(station.round(), station.inlets().get(0));
    }

    public ReduceBolt reduce() {
        return new ReduceBolt(station.round(), station.formatFor());
    }

    /** It takes the tuples of the reduce bolt, which has this id. */
    public SinkBolt sink(String reduce) {
        return new SinkBolt(blueprint.target(), List.of(reduce));
    }

    /** The stream on which the sink answers the reduce bolt. */
    public String confirmations() {
        return Streams.confirmations(blueprint.target().exits().get(0).edge());
    }
}
