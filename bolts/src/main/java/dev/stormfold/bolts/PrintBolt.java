package dev.stormfold.bolts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.engine.Mode;
import dev.stormfold.core.run.Run;
import java.io.IOException;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.jspecify.annotations.Nullable;

/** Prints the values of any tuple on a line of stdout, and then acks it. */
public final class PrintBolt extends GuardedBolt {
    private final String prefix;

    public PrintBolt(String prefix) {
        this.prefix = prefix;
    }

    @Override
    @Nullable
    Mode mode() {
        return null;
    }

    @Override
    Task start(Start start) {
        Run run = start.run();
        return tuple -> {
            String values = tuple.getValues().stream().map(String::valueOf).collect(joining(", "));
            try {
                run.stdout().write((prefix + Hints.printable(values) + "\n").getBytes(UTF_8));
                run.stdout().flush();
            } catch (IOException e) {
                throw JobException.cannot("write to stdout", e);
            }
            start.collector().ack(tuple);
        };
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}
}
