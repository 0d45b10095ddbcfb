package dev.stormfold.topologies;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * The steps of a stage so far. Each job replays them on drafts of its own: one for each of the flows that were united,
 * since each has its own rows to map.
 */
record Recipe<X>(List<Function<Draft, X>> feeds) {
    static <X> Recipe<X> of(Function<Draft, X> start) {
        return new Recipe<>(List.of(start));
    }

    <Y> Recipe<Y> then(BiFunction<Draft, X, Y> step) {
        return new Recipe<>(feeds.stream()
                .<Function<Draft, Y>>map(feed -> draft -> step.apply(draft, feed.apply(draft)))
                .toList());
    }
}
