package dev.stormfold.topologies.wiring;

import dev.stormfold.core.input.Source;
import dev.stormfold.core.plan.Parallelism;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.run.Tuning;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.ComponentConfigurationDeclarer;
import org.apache.storm.utils.ThriftTopologyUtils;
import org.apache.storm.utils.Utils;

/**
 * How many lanes, shards, tasks and threads a job gets. In one JVM it goes by the cores. A job that names a number of
 * workers goes by that, and gets spare tasks, since Storm can later add workers and threads but never tasks.
 */
final class Sizing {
    /** A component's own setting: its threads in each worker, if the job left that to us. */
    private static final String THREADS_PER_WORKER = "stormfold.run.threads";

    private static final int LEAST_SHARDS = 8;
    private static final int TASKS_PER_THREAD = 4;
    private static final int MOST_WITH_SPARES = 512;

    private final Plan plan;
    private final Parallelism given;
    private final int workers;

    /** The threads of a component, which Storm calls executors, and the tasks that they share. */
    record Size(int threads, int tasks, int threadsPerWorker) {
        <T extends ComponentConfigurationDeclarer<T>> T declare(T component) {
            component.setNumTasks(tasks);
            return threadsPerWorker == 0 ? component : component.addConfiguration(THREADS_PER_WORKER, threadsPerWorker);
        }
    }

    Sizing(Plan plan) {
        this.plan = plan;
        given = plan.parallelism();
        workers = plan.storm().get(Config.TOPOLOGY_WORKERS) instanceof Number count ? Math.max(0, count.intValue()) : 0;
    }

    boolean namesWorkers() {
        return workers > 0;
    }

    int lanes(Source source) {
        // Windows that count go by the order of the input, which only one lane keeps.
        if (plan.stages().stream()
                .anyMatch(stage ->
                        stage.windowing() != null && stage.windowing().window().counts())) {
            return 1;
        }
        if (given.read() != Parallelism.AUTO) {
            return given.read();
        }
        return namesWorkers() ? source.lanes(Tuning.CORES_PER_WORKER, workers) : source.lanes(cores());
    }

    int shards() {
        if (plan.upkeep().state() == null) {
            return orCores(given.reduce());
        }
        int shards = plan.upkeep().shards();
        return shards != Parallelism.AUTO ? shards : Math.max(LEAST_SHARDS, namesWorkers() ? cores() : 0);
    }

    Size read(int lanes) {
        if (given.read() != Parallelism.AUTO) {
            return fixed(Math.min(lanes, given.read()));
        }
        return namesWorkers() ? growing(Math.min(lanes, withSpares())) : fixed(lanes);
    }

    Size map() {
        return namesWorkers() && given.map() == Parallelism.AUTO ? growing(withSpares()) : fixed(orCores(given.map()));
    }

    Size reduce(int shards) {
        return namesWorkers() && given.reduce() == Parallelism.AUTO
                ? growing(shards)
                : fixed(Math.min(shards, orCores(given.reduce())));
    }

    private static Size fixed(int tasks) {
        return new Size(tasks, tasks, 0);
    }

    private Size growing(int tasks) {
        return new Size(Math.min(tasks, cores()), tasks, Tuning.CORES_PER_WORKER);
    }

    private int withSpares() {
        return Math.max(cores(), Math.min(MOST_WITH_SPARES, TASKS_PER_THREAD * cores()));
    }

    private int orCores(int tasks) {
        return tasks == Parallelism.AUTO ? cores() : tasks;
    }

    private int cores() {
        return namesWorkers()
                ? (int) Math.min(Parallelism.LIMIT, (long) Tuning.CORES_PER_WORKER * workers)
                : Runtime.getRuntime().availableProcessors();
    }

    /** As {@link Wiring#executors} says. */
    static Map<String, Integer> threads(StormTopology topology, int workers) {
        Map<String, Integer> threads = new TreeMap<>();
        for (String name : ThriftTopologyUtils.getComponentIds(topology)) {
            Map<String, Object> own = Utils.parseJson(
                    ThriftTopologyUtils.getComponentCommon(topology, name).get_json_conf());
            if (own.get(THREADS_PER_WORKER) instanceof Number each
                    && own.get(Config.TOPOLOGY_TASKS) instanceof Number tasks) {
                threads.put(name, (int) Math.min(tasks.longValue(), each.longValue() * workers));
            }
        }
        return threads;
    }
}
