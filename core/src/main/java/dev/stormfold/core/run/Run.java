package dev.stormfold.core.run;

import dev.stormfold.core.JobException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the components of a run share with its caller: standard streams, progress and the outcome. A topology never ends
 * by itself, so this is how a caller learns that it may stop one.
 *
 * <p>Storm copies components, so they find their run by an id in the topology's settings.
 */
public final class Run implements AutoCloseable {
    private static final String ID_SETTING = "stormfold.run.id";
    private static final Map<String, Run> OPEN = new ConcurrentHashMap<>();
    private static final AtomicLong STARTED = new AtomicLong();

    private final String id = Long.toHexString(System.nanoTime()) + "-" + STARTED.incrementAndGet();
    private final ReadWriteLock writing = new ReentrantReadWriteLock();
    private final InputStream stdin;
    private final OutputStream stdout;
    private final boolean detached;
    private final AtomicLong progress = new AtomicLong();
    private final CountDownLatch over = new CountDownLatch(1);
    private final List<List<@Nullable Object>> rows = new ArrayList<>();
    private final List<Runnable> holders = new ArrayList<>();
    private final List<Runnable> cleanUps = new ArrayList<>();
    private @Nullable Summary summary;
    private @Nullable JobException failure;
    private boolean closed;
    private long stopMark = ThreadLocalRandom.current().nextLong(2, Long.MAX_VALUE);

    private volatile Surroundings surroundings = Machine.THIS;
    private volatile Consumer<String> listener = System.err::println;
    private volatile boolean stopping;

    private Run(InputStream stdin, OutputStream stdout, boolean detached) {
        this.detached = detached;
        this.stdin = stdin;
        this.stdout = stdout;
    }

    /** Starts a run on this process's standard streams. */
    public static Run open() {
        return open(processStdin(), System.out);
    }

    /** Unlike {@link System#in}, this lets go of a thread that is blocked on it when the run is stopped. */
    public static InputStream processStdin() {
        return Channels.newInputStream(new FileInputStream(FileDescriptor.in).getChannel());
    }

    /** Starts a run that components can find through its {@link #settings}. A job that reads stdin closes it. */
    public static Run open(InputStream stdin, OutputStream stdout) {
        Run run = new Run(stdin, stdout, false);
        OPEN.put(run.id, run);
        return run;
    }

    /** The same run as another process would have it: with the same streams, notices and stop, but a life of its own. */
    public Run sibling() {
        Run sibling = open(stdin, stdout);
        sibling.stopMark = stopMark;
        sibling.onNotice(this::notice);
        return sibling;
    }

    /** A run that nobody waits for. */
    public static Run detached() {
        return new Run(System.in, System.out, true);
    }

    /** The run that a topology belongs to, or a detached one if its caller is not in this JVM. */
    public static Run of(Map<String, Object> settings) {
        Object id = settings.get(ID_SETTING);
        if (id == null) {
            return detached();
        }
        Run run = OPEN.get(id.toString());
        if (run == null) {
            // The caller gave up while this component was starting.
            run = detached();
            run.close();
        }
        return run;
    }

    /** What to add to the topology's settings. */
    public Map<String, Object> settings() {
        return Map.of(ID_SETTING, id);
    }

    boolean isDetached() {
        return detached;
    }

    public InputStream stdin() {
        return stdin;
    }

    public OutputStream stdout() {
        return stdout;
    }

    /** The result of a job whose output is its caller. Only the sink adds to it, before it finishes the run. */
    public List<List<@Nullable Object>> rows() {
        return rows;
    }

    public Surroundings surroundings() {
        return surroundings;
    }

    /** To be called before the topology starts. */
    public void surround(Surroundings other) {
        surroundings = other;
    }

    /** Tells the user one line that is no failure, such as that a broker has gone away or come back. */
    public void notice(String line) {
        listener.accept(line);
    }

    /** Sends notices here, and not to stderr. Any thread may call the listener. */
    public void onNotice(Consumer<String> other) {
        listener = other;
    }

    /** Asks a following job to stop reading, publish what it has read, and finish. */
    public void stop() {
        stopping = true;
    }

    public boolean isStopping() {
        return stopping;
    }

    /** The mark that goes through the job when this run stops. That of an earlier run may still be on its way. */
    public long stopMark() {
        return stopMark;
    }

    /** Does some writing unless the run is over, and returns its answer or false. Closing the run waits for it. */
    public boolean unlessOver(BooleanSupplier write) {
        writing.readLock().lock();
        try {
            return !isOver() && write.getAsBoolean();
        } finally {
            writing.readLock().unlock();
        }
    }

    /** Whether it is over, and did not fail. */
    public synchronized boolean hasFinished() {
        return summary != null;
    }

    public void advance(long amount) {
        progress.addAndGet(amount);
    }

    /** How much of the source's size has been read. */
    public long progress() {
        return progress.get();
    }

    /** The first outcome counts. */
    public synchronized void finish(Summary result) {
        if (!isOver()) {
            summary = result;
            over.countDown();
        }
    }

    /** The first outcome counts. */
    public synchronized void fail(JobException cause) {
        if (!isOver()) {
            failure = cause;
            dropState();
            over.countDown();
        }
    }

    /** Registers how a task lets go of what it holds. That must allocate nothing. */
    public synchronized void holdsState(Runnable letGo) {
        holders.add(letGo);
    }

    /** Has every task let go of what it holds. After running out of memory, stopping the topology needs the room. */
    synchronized void dropState() {
        for (int i = 0; i < holders.size(); i++) {
            holders.get(i).run();
        }
    }

    public boolean isOver() {
        return over.getCount() == 0;
    }

    /** Waits until there is an outcome. */
    public void await() throws InterruptedException {
        over.await();
    }

    /** The summary of a run that is over, or its failure, thrown. */
    public synchronized Summary outcome() {
        if (failure != null) {
            throw failure;
        }
        if (summary == null) {
            throw new IllegalStateException("the run is not over");
        }
        return summary;
    }

    /** Has something done when the run closes, or now if it has. Storm's own {@code cleanup()} may never be called. */
    public void onClose(Runnable cleanUp) {
        synchronized (this) {
            if (!closed) {
                cleanUps.add(cleanUp);
                return;
            }
        }
        cleanUp.run();
    }

    /** Interrupts the run if it is not over, and cleans up. */
    @Override
    public synchronized void close() {
        fail(JobException.interrupted());
        writing.writeLock().lock();
        try {
            OPEN.remove(id);
        } finally {
            writing.writeLock().unlock();
        }
        closed = true;
        RuntimeException first = null;
        for (Runnable cleanUp : cleanUps) {
            try {
                cleanUp.run();
            } catch (RuntimeException e) {
                first = first == null ? e : first;
            }
        }
        cleanUps.clear();
        // A run that failed has said why, and that matters more.
        if (first != null && failure == null) {
            throw first;
        }
    }
}
