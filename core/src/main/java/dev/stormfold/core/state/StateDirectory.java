package dev.stormfold.core.state;

import dev.stormfold.core.JobException;
import dev.stormfold.core.board.Board;
import dev.stormfold.core.board.Tenancy;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Shape;
import dev.stormfold.core.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Makes, checks and guards the directory that holds a job's state. */
public final class StateDirectory {
    /** Keeps other runs away until it is closed, or its process ends. */
    public interface Lock extends AutoCloseable {
        @Override
        void close();
    }

    private StateDirectory() {}

    /** Takes a job's state for one run, if it has any. Discards it if the job asks for a fresh start. */
    public static Lock lock(Plan plan) {
        return lock(plan, false);
    }

    /** Likewise. {@code killed} is as for {@link Tenancy#vacate}. */
    public static Lock lock(Plan plan, boolean killed) {
        String state = plan.upkeep().state();
        if (state == null) {
            return () -> {};
        }
        Path directory = Storage.path(state);
        try {
            StateFiles files = open(plan, directory);
            Lock lock = lock(directory, killed);
            try {
                if (plan.upkeep().fresh()) {
                    files.discard();
                } else {
                    files.sweep();
                }
                return lock;
            } catch (IOException | RuntimeException e) {
                lock.close();
                throw e;
            }
        } catch (IOException e) {
            throw JobException.cannot("use the state in " + state, e);
        }
    }

    /** Only takes it, once no local run and no topology on a cluster is using it. */
    public static Lock lock(Path directory, boolean killed) throws IOException {
        Lock lock = StateLock.take(directory);
        try {
            if (Files.exists(directory.resolve(Board.DIRECTORY))) {
                Tenancy.vacate(directory, killed);
            }
            return lock;
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    /** The {@link Shape#writer} of a state, which no other state has. It writes nothing. */
    public static String writer(Path directory) throws IOException {
        Path file = directory.resolve(StateFiles.MANIFEST);
        return Manifest.decode(Files.readAllBytes(file), file.toString())
                .shape()
                .writer();
    }

    /**
     * Makes the state of a durable job if there is none, and otherwise checks that it is this job's.
     *
     * @param parts the names of its journals under the wanted shape
     * @return the shape that the state was made with
     */
    public static Shape prepare(Plan plan, Shape wanted, List<String> parts) {
        String state = plan.upkeep().state();
        return state == null ? wanted : prepare(plan, Storage.path(state), wanted, parts);
    }

    static Shape prepare(Plan plan, Path directory, Shape wanted, List<String> parts) {
        Fingerprint job = Fingerprint.of(plan);
        try {
            StateFiles files = open(plan, directory);
            Manifest stored = files.manifest();
            String difference = stored == null ? null : stored.fingerprint().differenceFrom(job);
            // A run that failed before it saved anything, as on a misspelled column, leaves nothing to lose.
            if (stored == null || (difference != null && files.isUnused())) {
                files.create(new Manifest(wanted, job), parts);
                return wanted;
            }
            if (difference != null) {
                throw JobException.invalid("cannot resume from the state in " + directory + ": " + difference
                        + "\nUndo the change, name another state directory, or start again with --fresh.");
            }
            return stored.shape();
        } catch (IOException e) {
            throw JobException.cannot("use the state in " + directory, e);
        }
    }

    private static StateFiles open(Plan plan, Path directory) throws IOException {
        if (!plan.sources().stream().allMatch(Source::resumes)) {
            throw JobException.invalid("this job cannot have state: it has an input that can be read only once, such as"
                    + " stdin or a pipe\nRead from files or from Kafka, or run it with no state.");
        }
        return StateFiles.open(directory);
    }
}
