package dev.stormfold.core.state;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.stormfold.core.JobException;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Shape;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** Makes, checks and guards the directory that holds a job's state. */
public final class StateDirectory {
    /** Closing any channel to a file ends all of a process's locks on it, so a second run here must not open one. */
    private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

    /** Keeps other runs away until it is closed, or its process ends. */
    public interface Lock extends AutoCloseable {
        @Override
        void close();
    }

    private StateDirectory() {}

    /** Takes a job's state for one run, if it has any. Discards it if the job asks for a fresh start. */
    public static Lock lock(Plan plan) {
        String state = plan.upkeep().state();
        if (state == null) {
            return () -> {};
        }
        try {
            StateFiles files = open(plan, Path.of(state));
            Lock lock = acquire(Path.of(state));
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

    /**
     * Makes the state of a durable job if there is none, and otherwise checks that it is this job's.
     *
     * @param parts the names of its journals under the wanted shape
     * @return the shape that the state was made with
     */
    public static Shape prepare(Plan plan, Shape wanted, List<String> parts) {
        String state = plan.upkeep().state();
        return state == null ? wanted : prepare(plan, Path.of(state), wanted, parts);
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

    private static Lock acquire(Path directory) throws IOException {
        Path real = directory.toRealPath();
        if (!LOCKED.add(real)) {
            throw inUse(directory, "another run in this process");
        }
        try {
            FileChannel channel = FileChannel.open(real.resolve(StateFiles.LOCK), CREATE, WRITE);
            try {
                if (channel.tryLock() == null) {
                    throw inUse(directory, "another process");
                }
            } catch (IOException | RuntimeException e) {
                channel.close();
                throw e;
            }
            AtomicBoolean held = new AtomicBoolean(true);
            return () -> {
                if (held.getAndSet(false)) {
                    release(real, channel);
                }
            };
        } catch (IOException | RuntimeException e) {
            LOCKED.remove(real);
            throw e;
        }
    }

    private static void release(Path directory, FileChannel channel) {
        try {
            channel.close();
        } catch (IOException e) {
            throw JobException.cannot("unlock the state in " + directory, e);
        } finally {
            LOCKED.remove(directory);
        }
    }

    private static JobException inUse(Path directory, String user) {
        return JobException.failed("the state in " + directory + " is in use by " + user
                + "\nStop that one first, or name another state directory.");
    }
}
