package dev.stormfold.benchmarks.streams;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongFunction;

/** Sends events on a fixed schedule, from a thread of its own. If it falls behind, the schedule does not move. */
public final class Traffic implements AutoCloseable {
    private static final long TICK_NANOS = 1_000_000;

    private final int rate;
    private final long startMillis = System.currentTimeMillis();
    private final long startNanos = System.nanoTime();
    private final CompletableFuture<Void> sending;
    private volatile boolean closed;

    /**
     * @param rate events a second
     * @param stores gives the store of each event, by its number from zero
     */
    public Traffic(Input input, int rate, long events, LongFunction<String> stores) {
        this.rate = rate;
        this.sending = CompletableFuture.runAsync(() -> send(input, events, stores), task -> new Thread(task).start());
    }

    private void send(Input input, long events, LongFunction<String> stores) {
        Random random = new Random(1);
        try {
            for (long id = 0; id < events && !closed; id++) {
                while (nanosSinceDue(id) < 0) {
                    LockSupport.parkNanos(TICK_NANOS);
                }
                input.send(Event.of(id, startMillis + id * 1000 / rate, stores.apply(id), random));
            }
            input.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the time since an event should have been sent. */
    long nanosSinceDue(long id) {
        return System.nanoTime() - startNanos - (long) (id * 1e9 / rate);
    }

    boolean isDone() {
        return sending.isDone();
    }

    /** Stops sending, and throws if sending failed. */
    @Override
    public void close() {
        closed = true;
        sending.join();
    }
}
