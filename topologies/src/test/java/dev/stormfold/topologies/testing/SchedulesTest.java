package dev.stormfold.topologies.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of job gives what plain Java does, under every seed's faults. {@code -Dschedules=N} tries more seeds. */
class SchedulesTest {
    private static final String TRIALS = "dev.stormfold.topologies.testing.Trial#all";
    private static final int SEEDS = Integer.getInteger("schedules", 50);

    @TempDir
    Path directory;

    private interface Check {
        void run(Schedule schedule, JobDriver driver) throws IOException;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource(TRIALS)
    void aBoundedJobWithStateIsExact(Trial trial) {
        forSeeds(trial, SEEDS / 2, Schedule::bounded);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource(TRIALS)
    void aFollowingJobIsExact(Trial trial) {
        forSeeds(trial, SEEDS, (schedule, driver) -> schedule.following(driver, true));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource(TRIALS)
    void aFollowingJobWithNoStateIsExact(Trial trial) {
        forSeeds(trial, SEEDS / 6, (schedule, driver) -> schedule.following(driver.withoutState(), false));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("trialsOfOneInput")
    void soAreBothOnRealFiles(Trial trial) {
        forSeeds(trial, SEEDS / 10, (schedule, driver) -> schedule.onFiles().bounded(driver));
        forSeeds(trial, SEEDS / 10, (schedule, driver) -> schedule.onFiles().following(driver, true));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource(TRIALS)
    void soIsAJobWithSoManyLanesThatOneSetsThePace(Trial trial) {
        forSeeds(
                trial,
                SEEDS / 25,
                (schedule, driver) -> schedule.splitInto(5, 2).following(driver, true));
    }

    /** It stops and crashes, but loses no messages: among so many that takes minutes. */
    @ParameterizedTest(name = "{0}")
    @MethodSource(TRIALS)
    void soIsAJobWithSoManyShardsThatCorrectionsAreAimed(Trial trial) {
        forSeeds(
                trial,
                SEEDS / 50,
                (schedule, driver) -> schedule.splitInto(1, 17).following(JobDriver.create(), true));
    }

    static Stream<Trial> trialsOfOneInput() {
        return Trial.all().stream().filter(trial -> trial.inputs() == 1);
    }

    private void forSeeds(Trial trial, int count, Check check) {
        List<Long> failed = new ArrayList<>();
        Throwable first = null;
        for (int i = 0; i < count && failed.size() < 5; i++) {
            // Each trial has seeds of its own, and so faults of its own.
            long seed = 1_000_000L * trial.name().hashCode() + i;
            try (Schedule schedule = new Schedule(trial, seed, directory)) {
                check.run(schedule, JobDriver.withFaults(seed));
            } catch (IOException | RuntimeException | AssertionError e) {
                failed.add(seed);
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw new AssertionError(trial + " fails under the seeds " + failed + ", the first with " + first, first);
        }
    }
}
