package dev.stormfold.topologies.wiring;

import dev.stormfold.bolts.kafka.KafkaOutput;
import dev.stormfold.core.JobException;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.Schema;
import dev.stormfold.spouts.kafka.KafkaSource;
import java.util.List;

/** Refuses an output topic that the job reads. One that follows would never rest, and any other would spoil its input. */
final class TopicLoop {
    private TopicLoop() {}

    static void check(List<Source> sources, Output output, Schema schema) {
        if (!(output instanceof KafkaOutput written)) {
            return;
        }
        for (Source source : sources) {
            if (source instanceof KafkaSource read
                    && read.wouldRead(written.topic(), () -> written.clusterId(schema))) {
                throw JobException.invalid(
                        "cannot write " + written + ": the job reads " + read
                                + ", and would take its own results for input\nWrite to a topic that the input does not name or match.");
            }
        }
    }
}
