package dev.stormfold.topologies.testing;

import dev.stormfold.core.JobException;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Summary;
import dev.stormfold.topologies.Job;
import dev.stormfold.topologies.Query;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a job's real spouts and bolts in the calling thread, in milliseconds. It is meant for tests, yours too. State is
 * kept in memory, and the directory that a job names for it is never touched.
 *
 * <p>{@link #withFaults} is harsher than any cluster, and a job's result must not change under it. If yours does, a
 * lambda keeps state, or a reducer depends on order or grouping.
 */
public final class JobDriver {
    /** So late that no time in a test's input is ahead of it by accident. */
    private static final Instant START = Instant.parse("2100-01-01T00:00:00Z");

    private final Supplier<Faults> faults;
    private final Instant start;
    private final boolean keepsState;

    private JobDriver(Supplier<Faults> faults, Instant start, boolean keepsState) {
        this.faults = faults;
        this.start = start;
        this.keepsState = keepsState;
    }

    /** A driver that delivers every message once and in order. */
    public static JobDriver create() {
        return with(0, random -> new Faults(random, false));
    }

    /**
     * A driver that cuts the input at random, picks any parallelism that the job leaves open, and drops, repeats and
     * reorders messages and acks. Where there is state, it also kills tasks before, in and after their saves, cuts the
     * power, and lets stale copies of tasks run on beside their replacements. The same seed does the same again.
     */
    public static JobDriver withFaults(long seed) {
        return with(seed, random -> new Faults(random, true));
    }

    static JobDriver with(long seed, Function<Random, Faults> faults) {
        // Random's first values are alike for seeds that are close together.
        return new JobDriver(() -> faults.apply(new Random(new SplittableRandom(seed).nextLong())), START, true);
    }

    /** The same driver with its clock at another time than the start of the year 2100. */
    public JobDriver at(Instant time) {
        return new JobDriver(faults, time, keepsState);
    }

    /** The same driver, but its jobs keep no state. So no task of theirs is killed, and they cannot resume. */
    public JobDriver withoutState() {
        return new JobDriver(faults, start, false);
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

    /**
     * Runs a job to the end of its input, with the standard streams of a run that the caller has opened. It has state if
     * it names a directory, and under faults for some seeds anyway, unless its output would show a repeat.
     */
    public Summary run(Plan plan, Run run) {
        World world = new World(faults.get(), start);
        boolean hidesRepeats = plan.outlets().stream()
                .allMatch(outlet -> outlet.output() instanceof Output.File || outlet.output() instanceof Output.Caller);
        boolean byChance =
                hidesRepeats && world.faults.areOn() && world.faults.random().nextBoolean();
        boolean durable = mayKeepState(plan) && (plan.upkeep().state() != null || byChance);
        Plan chosen = Trials.varied(Trials.kept(plan, durable, world.faults), world.faults);
        try (Simulation simulation = new Simulation(chosen, Trials.prepare(chosen, world), world, run)) {
            simulation.runUntilOver();
        }
        return run.outcome();
    }

    /** Starts a query that follows its input. */
    public <T> LiveJob<T> start(Query<T> query) {
        return start(query.plan(), query::toObject);
    }

    /** Starts a job that follows its input, and writes to its own outputs. */
    public LiveJob<List<@Nullable Object>> start(Job job) {
        return start(job.plan());
    }

    /** The same for a plan. Rows for its caller are lists of plain Java values. */
    public LiveJob<List<@Nullable Object>> start(Plan plan) {
        return start(plan, row -> row);
    }

    private <T> LiveJob<T> start(Plan plan, Function<List<@Nullable Object>, T> toObject) {
        if (!plan.follows()) {
            throw JobException.invalid(
                    "this job ends with its input\nUse run or collect, or have it follow the input.");
        }
        World world = new World(faults.get(), start);
        return new LiveJob<>(Trials.kept(plan, mayKeepState(plan), world.faults), world, toObject);
    }

    private boolean mayKeepState(Plan plan) {
        return keepsState && plan.sources().stream().allMatch(Source::resumes);
    }
}
