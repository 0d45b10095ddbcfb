package dev.stormfold.jar;

import dev.stormfold.config.JobFile;
import dev.stormfold.config.Overrides;
import dev.stormfold.core.plan.Parallelism;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.StormTopology;
import org.jspecify.annotations.Nullable;

/** A job file as Flux's {@code topologySource}. Each property stands for an option of {@code stormfold submit}. */
public final class JobFileSource {
    private final Path file;
    private final Map<String, String> params = new HashMap<>();
    private List<String> inputs = List.of();
    private @Nullable String output;
    private @Nullable String rejects;
    private @Nullable String state;
    private boolean follow;
    private boolean skipLost;

    public JobFileSource(String file) {
        this.file = Path.of(file);
    }

    public void setInputs(List<String> inputs) {
        this.inputs = List.copyOf(inputs);
    }

    public void setOutput(String output) {
        this.output = output;
    }

    /** Flux's YAML gives numbers and truths as such. */
    public void setParams(Map<String, ?> values) {
        values.forEach((name, value) -> params.put(name, String.valueOf(value)));
    }

    public void setRejects(String rejects) {
        this.rejects = rejects;
    }

    public void setState(String state) {
        this.state = state;
    }

    public void setFollow(boolean follow) {
        this.follow = follow;
    }

    public void setSkipLost(boolean skipLost) {
        this.skipLost = skipLost;
    }

    /** As {@link FluxJobs#topology}. */
    public StormTopology getTopology(Map<String, Object> config) {
        Overrides.Streaming streaming = new Overrides.Streaming(follow, state, false, skipLost);
        Overrides overrides =
                new Overrides(inputs, output, params, rejects, Parallelism.AUTO, Map.of(), false, streaming);
        return FluxJobs.topology(JobFile.readForCluster(file, overrides), config);
    }
}
