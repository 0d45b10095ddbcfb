package dev.stormfold.topologies.wiring;

import dev.stormfold.bolts.MapBolt;
import dev.stormfold.bolts.ReduceBolt;
import dev.stormfold.bolts.SinkBolt;
import dev.stormfold.bolts.Streams;
import dev.stormfold.core.engine.PageDecoder;
import dev.stormfold.core.engine.Publisher;
import dev.stormfold.core.engine.Round;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.Decoder;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.plan.Parallelism;
import dev.stormfold.core.plan.PathCheck;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.spouts.CounterSpout;
import dev.stormfold.spouts.FileSpout;
import dev.stormfold.spouts.LaneSpout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;

/**
 * Wires a plan: {@code read → map → reduce → sink}, with a map and a reduce for each further stage. Confirmations flow
 * back to each reduce from whatever takes its pages.
 */
public final class Wiring {
    private static final String READ = "read";
    private static final String SINK = "sink";

    private Wiring() {}

    public static StormTopology topology(Plan plan) {
        PathCheck.check(plan);
        List<Round> rounds = rounds(plan);
        List<Field> columns = plan.stages().get(0).inputs();
        TopologyBuilder builder = new TopologyBuilder();
        int lanes = rounds.get(0).lanes();
        builder.setSpout(READ, spout(plan.source(), columns), lanes).setNumTasks(lanes);

        int mappers = orCores(plan.parallelism().map());
        String upstream = READ;
        for (Round round : rounds) {
            int index = round.index();
            boolean last = index == rounds.size() - 1;
            Decoder decoder = index == 0 ? plan.source().decoder(columns) : new PageDecoder(round);
            // Storm's shuffleGrouping would keep every chunk in its spout's worker. By number, they go round in turn.
            builder.setBolt(name("map", index), new MapBolt(round, decoder, plan.rejects()), mappers)
                    .setNumTasks(mappers)
                    .fieldsGrouping(upstream, new Fields("lane", "number"));

            ReduceBolt reduce = last
                    ? new ReduceBolt(round, plan.output(), 1)
                    : new ReduceBolt(
                            round, new Output.Caller(), rounds.get(index + 1).shards());
            upstream = name("reduce", index);
            Fields shard = new Fields(Streams.SHARD);
            builder.setBolt(upstream, reduce, round.shards())
                    .setNumTasks(round.shards())
                    .fieldsGrouping(name("map", index), shard)
                    .fieldsGrouping(last ? SINK : name("reduce", index + 1), Streams.CONFIRMATIONS, shard);
        }

        Publisher.Target target =
                Publisher.Target.of(plan, rounds.get(rounds.size() - 1).shards());
        builder.setBolt(SINK, new SinkBolt(target), 1).setNumTasks(1).globalGrouping(upstream);
        return builder.createTopology();
    }

    /** The settings to submit the topology with. */
    public static Map<String, Object> settings(Plan plan) {
        return StormSettings.with(plan.storm());
    }

    private static LaneSpout spout(Source source, List<Field> columns) {
        return source instanceof Source.Files files
                ? new FileSpout(files, columns)
                : new CounterSpout((Source.Counter) source);
    }

    private static List<Round> rounds(Plan plan) {
        List<Round> rounds = new ArrayList<>();
        int lanes = readers(plan);
        for (Stage stage : plan.stages()) {
            // A top that feeds another stage has no sink to merge it, so one shard must see every group.
            boolean innerTop =
                    stage.top() != null && rounds.size() < plan.stages().size() - 1;
            int shards = stage.keys().isEmpty() || innerTop
                    ? 1
                    : orCores(plan.parallelism().reduce());
            rounds.add(new Round(stage, rounds.size(), lanes, shards));
            lanes = shards;
        }
        return rounds;
    }

    private static int readers(Plan plan) {
        if (plan.parallelism().read() != Parallelism.AUTO) {
            return plan.parallelism().read();
        }
        return plan.source().lanes(orCores(Parallelism.AUTO));
    }

    private static int orCores(int tasks) {
        return tasks == Parallelism.AUTO ? Runtime.getRuntime().availableProcessors() : tasks;
    }

    private static String name(String component, int stage) {
        return stage == 0 ? component : component + "-" + (stage + 1);
    }
}
