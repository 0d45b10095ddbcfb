package dev.stormfold.topologies;

import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.plan.Parallelism;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.topologies.binding.Site;
import dev.stormfold.topologies.wiring.Wiring;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.generated.StormTopology;

/** A job that is ready to run. It is immutable: each setting returns a new job. */
public final class Job {
    private final Plan plan;

    private Job(Plan plan) {
        this.plan = plan;
    }

    /** Starts a job with one of {@link Sources}. */
    public static <T> Flow<T> read(Input<T> input) {
        Site site = Site.of("read");
        return new Flow<>(draft -> input.read(draft, site));
    }

    /** The job of a plan, such as one read from a job file. */
    public static Job of(Plan plan) {
        return new Job(plan);
    }

    public Plan plan() {
        return plan;
    }

    /** The job as an ordinary Storm topology. Submit it with {@link #settings}. */
    public StormTopology topology() {
        return Wiring.topology(plan);
    }

    /** The Storm settings that the topology needs, and those given to {@link #setting}. */
    public Map<String, Object> settings() {
        return Wiring.settings(plan);
    }

    /** Names the job and its topology. */
    public Job named(String name) {
        if (name.isBlank()) {
            throw JobException.invalid("a job's name may not be blank");
        }
        return with(name, plan.parallelism(), plan.storm());
    }

    /** Runs this many map tasks, and as many reduce tasks. The result is the same at any parallelism. */
    public Job parallelism(int tasks) {
        return with(plan.name(), Parallelism.of(tasks), plan.storm());
    }

    /** Sets the tasks of each component. A 0 leaves that one to the engine. */
    public Job parallelism(int read, int map, int reduce) {
        return with(plan.name(), new Parallelism(read, map, reduce), plan.storm());
    }

    /** Sets any of Storm's topology settings, such as {@code topology.workers}. */
    public Job setting(String key, Object value) {
        Map<String, Object> storm = new HashMap<>(plan.storm());
        storm.put(key, value);
        return with(plan.name(), plan.parallelism(), Map.copyOf(storm));
    }

    /** Sets bad rows aside in a .csv, .tsv or .jsonl file. Without one, the first bad row stops the job. */
    public Job rejects(Path file) {
        Output.File rejects = new Output.File(file, Output.formatOf(file, Place.NOWHERE), false, Place.NOWHERE);
        return new Job(new Plan(
                plan.name(), plan.source(), plan.stages(), plan.output(), rejects, plan.parallelism(), plan.storm()));
    }

    public Job rejects(String file) {
        return rejects(Path.of(file));
    }

    private Job with(String name, Parallelism parallelism, Map<String, Object> storm) {
        return new Job(new Plan(name, plan.source(), plan.stages(), plan.output(), plan.rejects(), parallelism, storm));
    }
}
