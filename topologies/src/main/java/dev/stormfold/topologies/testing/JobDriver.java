package dev.stormfold.topologies.testing;

import dev.stormfold.core.output.Output;
import dev.stormfold.core.plan.Parallelism;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Summary;
import dev.stormfold.core.run.Tuning;
import dev.stormfold.topologies.Job;
import dev.stormfold.topologies.Query;
import dev.stormfold.topologies.wiring.Wiring;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Runs a job's real spouts and bolts in the calling thread, in milliseconds. It is meant for tests, yours too.
 *
 * <p>{@link #withFaults} is harsher than any cluster, and a job's result must not change under it. If yours does, a
 * lambda keeps state, or a reducer depends on order or grouping.
 */
public final class JobDriver {
    /** However small the chunks would be, an input is cut into no more than about this many. */
    private static final int MOST_CHUNKS = 200;

    private static final int MOST_TASKS = 4;

    private final long seed;
    private final boolean faults;

    private JobDriver(long seed, boolean faults) {
        this.seed = seed;
        this.faults = faults;
    }

    /** A driver that delivers every message once and in order. */
    public static JobDriver create() {
        return new JobDriver(0, false);
    }

    /**
     * A driver that cuts the input at random, picks any parallelism that the job leaves open, and drops, repeats and
     * reorders messages and acks. The same seed does the same again.
     */
    public static JobDriver withFaults(long seed) {
        return new JobDriver(seed, true);
    }

    /** Runs a job to its own output. */
    public Summary run(Job job) {
        try (Run run = Run.open()) {
            return run(job.plan(), run);
        }
    }

    /** Returns the result of a query, in output order. */
    public <T> List<T> collect(Query<T> query) {
        return rows(query.plan()).stream().map(query::toObject).toList();
    }

    /** Returns the rows of a job, as plain Java values, in place of writing its output. */
    public List<List<@Nullable Object>> rows(Plan plan) {
        try (Run run = Run.open()) {
            run(plan.withOutput(new Output.Caller()), run);
            return run.rows();
        }
    }

    /** Runs a job with the standard streams of a run that the caller has opened. */
    public Summary run(Plan plan, Run run) {
        // Random's first values are alike for seeds that are close together.
        Random random = new Random(new SplittableRandom(seed).nextLong());
        Plan chosen = faults ? vary(plan, random) : plan;
        Map<String, Object> settings = Wiring.settings(chosen);
        settings.putAll(run.settings());
        new Simulation(Wiring.topology(chosen), settings, new Network(random, faults)).runUntilOver(run);
        return run.outcome();
    }

    private static Plan vary(Plan plan, Random random) {
        int smallest = (int) Math.min(1 << 20, 1 + Math.max(0, plan.source().size()) / MOST_CHUNKS);
        int chunkBytes =
                smallest + random.nextInt(smallest << random.nextInt(4)) + random.nextInt(1 << random.nextInt(9));
        Map<String, Object> storm = new HashMap<>(plan.storm());
        storm.putIfAbsent(Tuning.CHUNK_BYTES, chunkBytes);
        storm.putIfAbsent(Tuning.BUDGET_BYTES, (long) chunkBytes << random.nextInt(8));
        Parallelism given = plan.parallelism();
        Parallelism parallelism =
                new Parallelism(pick(given.read(), random), pick(given.map(), random), pick(given.reduce(), random));
        return new Plan(plan.name(), plan.outlets(), plan.rejects(), parallelism, storm, plan.upkeep());
    }

    private static int pick(int tasks, Random random) {
        return tasks == Parallelism.AUTO ? 1 + random.nextInt(MOST_TASKS) : tasks;
    }
}
