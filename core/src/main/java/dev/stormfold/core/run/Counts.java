package dev.stormfold.core.run;

/**
 * What became of the rows of one stage. Each row is counted once, however often it was replayed:
 * {@code read = mapped + filtered + rejected + superseded}, and {@code emitted = aggregated + late}.
 *
 * @param superseded the rows that {@code latest} replaced or deleted
 * @param emitted the keyed values that the mapped rows gave
 * @param aggregated the keyed values that reached a reducer
 * @param late the keyed values whose windows had closed
 * @param groups the distinct keys, before {@code having} and {@code top}; in a following job, after them
 */
public record Counts(
        long read,
        long mapped,
        long filtered,
        long rejected,
        long superseded,
        long emitted,
        long aggregated,
        long late,
        long groups) {
    public static final Counts ZERO = new Counts(0, 0, 0, 0, 0, 0, 0, 0, 0);

    public static Counts ofMap(long read, long mapped, long filtered, long rejected, long emitted) {
        return new Counts(read, mapped, filtered, rejected, 0, emitted, 0, 0, 0);
    }

    public static Counts ofReduce(long aggregated, long late, long groups) {
        return new Counts(0, 0, 0, 0, 0, 0, aggregated, late, groups);
    }

    public Counts plus(Counts other) {
        return new Counts(
                read + other.read,
                mapped + other.mapped,
                filtered + other.filtered,
                rejected + other.rejected,
                superseded + other.superseded,
                emitted + other.emitted,
                aggregated + other.aggregated,
                late + other.late,
                groups + other.groups);
    }

    /** These counts as users see those of {@code latest}, where all but one row of each group is superseded. */
    public Counts keepingOnePerGroup() {
        long kept = groups + late;
        return new Counts(read, kept, filtered, rejected, aggregated - groups, kept, groups, late, groups);
    }

    public boolean addUp() {
        return read == mapped + filtered + rejected + superseded && emitted == aggregated + late;
    }
}
