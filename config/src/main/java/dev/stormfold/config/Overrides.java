package dev.stormfold.config;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the command line adds to a job file, or replaces in it. Its paths are relative to the working directory.
 *
 * @param inputs empty for the file's own
 * @param parallelism 0 for the file's own
 * @param storm topology settings, each value in YAML
 * @param terminal whether stdout is a terminal, which gets a table in place of CSV
 */
public record Overrides(
        List<String> inputs,
        @Nullable String output,
        Map<String, String> parameters,
        @Nullable String rejects,
        int parallelism,
        Map<String, String> storm,
        boolean terminal) {
    public static final Overrides NONE = new Overrides(List.of(), null, Map.of(), null, 0, Map.of(), false);
}
