package dev.stormfold.topologies;

import dev.stormfold.core.expression.function.Words;
import java.util.List;

/** What job files can do with text that Java's own library cannot. */
public final class Text {
    private Text() {}

    /** The runs of letters, marks and digits in any script, exactly as {@code words()} in a job file gives them. */
    public static List<String> words(String text) {
        return Words.of(text);
    }
}
