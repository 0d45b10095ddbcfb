package dev.stormfold.core.engine;

import dev.stormfold.core.lane.Message;

/** When a lane of a source asks its reader for more, and when it hands in what it has. Times are in microseconds. */
final class Cadence {
    // A reader that has nothing is asked less and less often, down to twenty times a refresh.
    private static final long SHORTEST_PAUSE = 1_000;
    private static final long DRY_PAUSE = 5_000;

    /** A backlog waits no longer than this for the pacemaker. */
    private static final long LONGEST_WAIT = 5_000_000;

    private final Reading reading;
    private final boolean marks;
    private final long longestPause;

    private long pause = SHORTEST_PAUSE;
    private long pausedUntil = Long.MIN_VALUE;
    private long handedInAt = Long.MIN_VALUE;
    private long handedIn;

    /** What was waiting at the start is published as soon as it is read, however long the refresh. */
    private boolean catchingUp = true;

    private boolean owesMark;

    Cadence(Reading reading, int lane, long readersLongestPause) {
        this.reading = reading;
        marks = lane == 0 || !reading.hasPacemaker();
        longestPause = Math.max(SHORTEST_PAUSE, Math.min(readersLongestPause, reading.refresh() / 20));
    }

    /** Should the clock be set back, a pause ends at once and not that much later. */
    boolean isPaused(long now) {
        return now < pausedUntil && now >= pausedUntil - pause;
    }

    void readSomething() {
        pause = SHORTEST_PAUSE;
    }

    void readNothing(long now) {
        pause = Math.min(pause + pause / 4, longestPause);
        pausedUntil = now + pause;
    }

    /** Marks wait for each other, so that a slow refresh is followed by one large one and not by many. */
    boolean mayHandIn(long settled) {
        return reading.mode().follows() && settled >= handedIn;
    }

    boolean isDue(long now) {
        return now >= handedInAt + reading.refresh() || now < handedInAt;
    }

    boolean seemsCaughtUp() {
        return catchingUp && pause >= Math.min(DRY_PAUSE, longestPause);
    }

    void caughtUp() {
        catchingUp = false;
        owesMark = !marks && reading.refresh() > LONGEST_WAIT;
    }

    /** Whether a lane that has sent this many chunks must send another, though it has read nothing. */
    boolean owesChunk(long now, long chunks) {
        boolean isFirst = handedInAt == Long.MIN_VALUE;
        boolean timeMoved = reading.pulse() != Reading.NEVER && now >= handedInAt + reading.pulse();
        return isFirst || timeMoved || owesMark || (marks && (reading.hasPacemaker() || chunks > handedIn));
    }

    /** Notes that the chunk with this number is handed in, and returns its mark. */
    long handIn(long now, long number) {
        handedIn = number + 1;
        // By the clock, the pacemaker comes a quarter of an interval after the others.
        long lag = marks ? reading.refresh() / 4 : 0;
        handedInAt = reading.hasPacemaker() ? now - Math.floorMod(now - lag, reading.refresh()) : now;
        long mark = marks || owesMark ? Message.REFRESH : Message.UNMARKED;
        owesMark = false;
        return mark;
    }
}
