package dev.stormfold.core.plan;

import dev.stormfold.core.input.Source;
import java.util.List;

/**
 * A stage and what feeds it. Several feeds unite: each maps its own rows by its own copy of the stage, and the copies
 * agree in their window, the types of their keys, and their folds.
 */
public record Node(List<Feed> feeds) {
    /** One source through some stages, each feeding the next. */
    public static Node chain(Source source, List<Stage> stages) {
        Node node = new Node(List.of(Feed.of(source, stages.get(0))));
        for (Stage stage : stages.subList(1, stages.size())) {
            node = new Node(List.of(Feed.of(node, stage)));
        }
        return node;
    }

    /** The copy of the stage that reduces. */
    public Stage stage() {
        return feeds.get(0).stage();
    }
}
