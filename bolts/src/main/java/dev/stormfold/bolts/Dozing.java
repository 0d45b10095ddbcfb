package dev.stormfold.bolts;

import java.util.Map;
import org.apache.storm.policy.IWaitStrategy;

/**
 * How the idle executors of a following job wait. Storm's own ways wake a thousand times a second for ever. This sleeps
 * longer the longer nothing has come, so a busy job is prompt and a quiet one costs next to nothing.
 */
public final class Dozing implements IWaitStrategy {
    private static final int LONGEST_MILLIS = 25;
    private static final int WAITS_PER_STEP = 8;

    @Override
    public void prepare(Map<String, Object> settings, IWaitStrategy.WaitSituation situation) {}

    @Override
    public int idle(int waits) throws InterruptedException {
        Thread.sleep(1 + waits / WAITS_PER_STEP);
        return Math.min(waits + 1, (LONGEST_MILLIS - 1) * WAITS_PER_STEP);
    }
}
