package dev.stormfold.core.state;

import dev.stormfold.core.JobException;
import dev.stormfold.core.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Keeps other processes from taking a state directory, until it is closed or its process ends. */
public final class StateLock implements StateDirectory.Lock {
    /** Closing any channel to a file ends all of a process's locks on it, so a second run here must not open one. */
    private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

    private final Path directory;
    private final Closeable lock;
    private final AtomicBoolean held = new AtomicBoolean(true);

    private StateLock(Path directory, Closeable lock) {
        this.directory = directory;
        this.lock = lock;
    }

    static StateLock take(Path directory) throws IOException {
        StateLock lock = takeIfFree(directory);
        if (lock == null) {
            boolean here = LOCKED.contains(directory.toRealPath());
            throw inUse(directory, here ? "another run in this process" : "another process");
        }
        return lock;
    }

    public static @Nullable StateLock takeIfFree(Path directory) throws IOException {
        Path real = directory.toRealPath();
        if (!LOCKED.add(real)) {
            return null;
        }
        Closeable lock = null;
        try {
            boolean shared = Access.isShared(real);
            lock = Storage.lock(real.resolve(StateFiles.LOCK));
            if (lock != null && shared) {
                Access.share(real.resolve(StateFiles.LOCK));
            }
            return lock == null ? null : new StateLock(real, lock);
        } finally {
            if (lock == null) {
                LOCKED.remove(real);
            }
        }
    }

    @Override
    public void close() {
        if (!held.getAndSet(false)) {
            return;
        }
        try {
            lock.close();
        } catch (IOException e) {
            throw JobException.cannot("unlock the state in " + directory, e);
        } finally {
            LOCKED.remove(directory);
        }
    }

    public static JobException inUse(Path directory, String user) {
        return JobException.failed("the state in " + directory + " is in use by " + user
                + "\nStop that one first, or name another state directory.");
    }
}
