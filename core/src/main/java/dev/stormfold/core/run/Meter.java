package dev.stormfold.core.run;

/** What is measured of a lane, a shard or the sink. Each is a level that a restart restores, unless it says otherwise. */
public enum Meter {
    /** Rows of the input that have reached a shard, each once. */
    ROWS,
    REJECTED,
    LATE,
    /** How much of a lane's input has been read, in the reader's unit. */
    DONE,
    LAG_BYTES,
    LAG_RECORDS,
    /** 1 for a lane that may have more input than it knows of. */
    ENDLESS,
    /** Milliseconds since 1970, up to which windows are closed, or 0. */
    WATERMARK,
    STATE_BYTES,
    /** How many of its messages are confirmed. */
    SETTLED,
    /** How many more await that. */
    IN_FLIGHT,
    /** 1 for a lane that was asked to stop, and has nothing on its way. */
    DRAINED,
    /** Since it was loaded: the bytes of its chunks. */
    BYTES,
    /** Since it was loaded: the chunks that it sent again. */
    REPLAYS,
    /** Since it was loaded. */
    SAVES,
    /** Since it was loaded: how long its saves took in all. */
    SAVE_MICROS;

    /** The reading for two parts together. */
    public long combine(long one, long other) {
        return this == WATERMARK && one != 0 && other != 0 ? Math.min(one, other) : one + other;
    }
}
