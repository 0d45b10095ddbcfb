package dev.stormfold.core.run;

import dev.stormfold.core.state.DirectoryStore;
import dev.stormfold.core.state.Store;
import dev.stormfold.core.storage.Storage;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The surroundings of a real run. */
final class Machine implements Surroundings {
    static final Machine THIS = new Machine();

    private @Nullable Executor savers;

    @Override
    public long now() {
        return System.currentTimeMillis() * 1000;
    }

    @Override
    public synchronized void inBackground(Runnable work) {
        if (savers == null) {
            savers = Executors.newCachedThreadPool(task -> {
                // A host interrupts the threads of its own group when it stops, and these outlast any one run.
                ThreadGroup group = Thread.currentThread().getThreadGroup();
                while (group.getParent() != null) {
                    group = group.getParent();
                }
                Thread thread = new Thread(group, task, "stormfold-saver");
                thread.setDaemon(true);
                return thread;
            });
        }
        savers.execute(work);
    }

    @Override
    public void inBackground(long delay, Runnable work) {
        inBackground(() -> {
            LockSupport.parkNanos(delay * 1000);
            work.run();
        });
    }

    @Override
    public Store store(String state, String part) {
        return new DirectoryStore(Storage.path(state).resolve(part));
    }
}
