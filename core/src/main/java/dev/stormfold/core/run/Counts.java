package dev.stormfold.core.run;

/**
 * What became of the rows of one stage. Each row is counted once, however often it was replayed:
 * {@code read = mapped + filtered + rejected}, and {@code emitted = aggregated}.
 *
 * @param emitted the keyed values that the mapped rows gave
 * @param aggregated the keyed values that reached a reducer
 * @param groups the distinct keys, before {@code having} and {@code top}
 */
public record Counts(long read, long mapped, long filtered, long rejected, long emitted, long aggregated, long groups) {
    public static final Counts ZERO = new Counts(0, 0, 0, 0, 0, 0, 0);

    public static Counts ofMap(long read, long mapped, long filtered, long rejected, long emitted) {
        return new Counts(read, mapped, filtered, rejected, emitted, 0, 0);
    }

    public static Counts ofReduce(long aggregated, long groups) {
        return new Counts(0, 0, 0, 0, 0, aggregated, groups);
    }

    public Counts plus(Counts other) {
        return new Counts(
                read + other.read,
                mapped + other.mapped,
                filtered + other.filtered,
                rejected + other.rejected,
                emitted + other.emitted,
                aggregated + other.aggregated,
                groups + other.groups);
    }

    public boolean addUp() {
        return read == mapped + filtered + rejected && emitted == aggregated;
    }
}
