package dev.stormfold.cluster;

import static java.util.Objects.requireNonNull;

import dev.stormfold.bolts.interop.ListenerOutput;
import dev.stormfold.core.JobException;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.storage.Storage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.Config;

/** Makes a plan fit for a cluster, or says why it cannot run on one. */
public final class ClusterPlan {
    private static final int WORKERS = 2;

    private ClusterPlan() {}

    /**
     * The plan with a number of workers, and with the topology settings among these defaults under its own.
     *
     * @param defaults as from a {@code storm.yaml}. Those that are not for topologies stay behind, as they may be secrets
     */
    public static Plan of(Plan plan, Map<String, Object> defaults) {
        if (!plan.sources().stream().allMatch(Source::resumes)) {
            throw JobException.invalid("a job on a cluster cannot read stdin or a pipe"
                    + "\nRead files that the workers can see, or Kafka.");
        }
        if (plan.upkeep().state() == null) {
            throw JobException.invalid("a job on a cluster needs state, so that it can outlive a worker"
                    + "\nCall state(...) with a directory that this machine and all the workers share.");
        }
        plan.outlets().forEach(outlet -> check(outlet.output()));
        if (plan.rejects() != null) {
            check(plan.rejects());
        }
        Map<String, Object> storm = new HashMap<>(Map.of(Config.TOPOLOGY_WORKERS, WORKERS));
        defaults.forEach((key, value) -> {
            if (value != null && (key.startsWith("topology.") || key.startsWith("stormfold."))) {
                storm.put(key, value);
            }
        });
        storm.putAll(plan.storm());
        StormYaml.validate(storm);
        return new Plan(plan.name(), plan.outlets(), plan.rejects(), plan.parallelism(), storm, plan.upkeep());
    }

    static int workers(Plan plan) {
        return ((Number) requireNonNull(plan.storm().get(Config.TOPOLOGY_WORKERS))).intValue();
    }

    private static void check(Output output) {
        String advice = "\nWrite to a file that the workers can see, a database or a topic.";
        if (output instanceof Output.Stdout) {
            throw JobException.invalid("a job on a cluster cannot write to stdout, which is a worker's log" + advice);
        }
        if (output instanceof Output.Caller || output instanceof ListenerOutput) {
            throw JobException.invalid("a job on a cluster cannot hand its rows to this JVM" + advice);
        }
        if (output instanceof Output.File file) {
            Path path = Storage.path(file.path());
            if (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path)) {
                throw JobException.invalid(
                        file.place(), "a job on a cluster cannot write to " + path + ", a pipe or a device" + advice);
            }
        }
    }
}
