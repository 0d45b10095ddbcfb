package dev.stormfold.core.input;

/** Spaces out a chore by what it costs, so that it takes a fixed share of the time. Times are in microseconds. */
final class Pace {
    private static final long SHORTEST = 20_000;
    private static final long LONGEST = 30_000_000;
    private static final long LEAST_RISE = 100;

    private long last = Long.MIN_VALUE / 2;
    private long cost;

    /** Whether it has rested for this many times its cost. A clock that was set back stops nothing. */
    boolean isDue(long now, int times, long atLeast) {
        return now < last || now - last >= Math.max(Math.max(SHORTEST, atLeast), Math.min(LONGEST, cost * times));
    }

    /** One slow turn, as in a pause of the JVM, raises the cost only so far. */
    void took(long start, long end) {
        cost = Math.max(0, Math.min(end - start, 2 * cost + LEAST_RISE));
        last = end;
    }
}
