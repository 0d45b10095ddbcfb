package dev.stormfold.core.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/** Runs threads one at a time, and lets a seed choose who goes on at each {@link #pause}. */
final class Turns {
    private final Random random;
    private final double switching;
    private final List<Semaphore> waiting = new ArrayList<>();

    Turns(Random random) {
        this.random = random;
        // Some faults need quick alternation, and others a thread that sleeps through many saves.
        switching = Math.pow(0.5, 1 + random.nextInt(4));
    }

    void run(List<Runnable> workers) {
        List<CompletableFuture<Void>> running = new ArrayList<>();
        for (Runnable worker : workers) {
            Semaphore turn = new Semaphore(0);
            waiting.add(turn);
            Runnable inTurn = () -> {
                turn.acquireUninterruptibly();
                try {
                    worker.run();
                } finally {
                    wakeOne();
                }
            };
            running.add(CompletableFuture.runAsync(inTurn, work -> new Thread(work).start()));
        }
        wakeOne();
        CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new)).join();
    }

    void pause() {
        if (!waiting.isEmpty() && random.nextDouble() < switching) {
            Semaphore turn = new Semaphore(0);
            waiting.add(turn);
            wakeOne();
            turn.acquireUninterruptibly();
        }
    }

    private void wakeOne() {
        if (!waiting.isEmpty()) {
            waiting.remove(random.nextInt(waiting.size())).release();
        }
    }
}
