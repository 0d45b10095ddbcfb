package dev.stormfold.topologies;

import dev.stormfold.bolts.kafka.KafkaOutput;
import dev.stormfold.core.Secret;
import dev.stormfold.core.output.Output;
import dev.stormfold.topologies.binding.Part;
import dev.stormfold.topologies.binding.Site;
import java.util.List;

/** A topic of keyed rows and tombstones, written in transactions. It is immutable: each option returns a new sink. */
public final class KafkaSink extends Sink {
    private final KafkaOutput output;

    private KafkaSink(KafkaOutput output) {
        this.output = output;
    }

    static KafkaSink of(String uri, Site site) {
        return new KafkaSink(site.blaming(() -> KafkaOutput.of(uri)));
    }

    /** Sets any of the producer's properties. */
    public KafkaSink property(String name, String value) {
        return property(name, Secret.of(value));
    }

    /** The same, for a value such as {@link Secret#fromEnvironment}, which is then not even in the topology. */
    public KafkaSink property(String name, Secret value) {
        return new KafkaSink(Site.of("property").blaming(() -> output.property(name, value)));
    }

    @Override
    Output output(List<Part> columns) {
        return output;
    }
}
