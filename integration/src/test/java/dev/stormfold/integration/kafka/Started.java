package dev.stormfold.integration.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.stormfold.config.JobFile;
import dev.stormfold.config.Overrides;
import dev.stormfold.core.JobException;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.run.Counts;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Summary;
import dev.stormfold.core.run.Surroundings;
import dev.stormfold.local.LocalRunner;
import dev.stormfold.local.host.Host;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/** A job file at work on the embedded host, with its state in a folder and its result on stdout. */
final class Started implements AutoCloseable {
    enum Flag {
        FOLLOW,
        STATE,
        SKIP_LOST
    }

    final List<String> notices = new CopyOnWriteArrayList<>();

    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    private final Run run = Run.open(InputStream.nullInputStream(), stdout);
    private final CompletableFuture<Summary> outcome;

    Started(Path folder, String job, Flag... flags) {
        this(Run.detached().surroundings(), folder, job, flags);
    }

    Started(Surroundings surroundings, Path folder, String job, Flag... flags) {
        run.surround(surroundings);
        run.onNotice(notices::add);
        outcome = CompletableFuture.supplyAsync(
                () -> LocalRunner.on(Host.EMBEDDED).execute(plan(folder, job, flags), run),
                work -> new Thread(work).start());
    }

    static Plan plan(Path folder, String job, Flag... flags) {
        Set<Flag> given = Set.of(flags);
        boolean follow = given.contains(Flag.FOLLOW);
        String state = follow || given.contains(Flag.STATE) ? folder.resolve("state") + "" : null;
        Path file = Kafka.call(
                () -> Files.writeString(folder.resolve("job.yaml"), job + (follow ? "refresh: 20ms\n" : "")));
        return JobFile.read(
                file,
                Overrides.NONE.withStreaming(
                        new Overrides.Streaming(follow, state, false, given.contains(Flag.SKIP_LOST))));
    }

    /** The lines after the header. */
    List<String> lines() {
        return stdout.toString(UTF_8).lines().skip(1).toList();
    }

    /** Waits until a job that follows has published these rows. */
    void awaitRows(String... rows) {
        List<String> wanted = List.of(rows).stream().map(row -> "upsert," + row).toList();
        awaitWhileRunning(wanted.toString(), () -> lines().containsAll(wanted));
    }

    void awaitNotice(String part) {
        awaitWhileRunning(part, () -> notices.stream().anyMatch(line -> line.contains(part)));
    }

    private void awaitWhileRunning(String what, BooleanSupplier condition) {
        try {
            Kafka.await(what, () -> {
                if (outcome.isDone()) {
                    throw new IllegalStateException("the job ended with " + summary());
                }
                return condition.getAsBoolean();
            });
        } catch (AssertionError e) {
            throw new AssertionError("no " + what + " in " + lines() + " or " + notices, e);
        }
    }

    /** Waits for the end, and returns the counts of the first stage. */
    Counts end() {
        return summary().stages().get(0);
    }

    Counts stop() {
        run.stop();
        return end();
    }

    Summary summary() {
        try {
            Summary summary = outcome.join();
            assertThat(summary.stages()).allMatch(Counts::addUp);
            return summary;
        } catch (CompletionException e) {
            throw e.getCause() instanceof JobException known ? known : e;
        }
    }

    JobException failure() {
        JobException failure = catchThrowableOfType(JobException.class, this::summary);
        assertThat(failure).as("the failure of the job").isNotNull();
        return failure;
    }

    @Override
    public void close() {
        run.fail(JobException.interrupted());
        outcome.exceptionally(thrown -> null).join();
        run.close();
    }
}
