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
        boolean terminal,
        Streaming streaming) {
    public static final Overrides NONE = new Overrides(List.of(), null, Map.of(), null, 0, Map.of(), false);

    /**
     * The options of following and resuming.
     *
     * @param state null for the file's own, or the default
     * @param fresh whether to discard the state
     * @param skipLost whether to go on past Kafka records that expired unread
     */
    public record Streaming(boolean follow, @Nullable String state, boolean fresh, boolean skipLost) {}

    public Overrides(
            List<String> inputs,
            @Nullable String output,
            Map<String, String> parameters,
            @Nullable String rejects,
            int parallelism,
            Map<String, String> storm,
            boolean terminal) {
        this(
                inputs,
                output,
                parameters,
                rejects,
                parallelism,
                storm,
                terminal,
                new Streaming(false, null, false, false));
    }

    public Overrides withStreaming(Streaming other) {
        return new Overrides(inputs, output, parameters, rejects, parallelism, storm, terminal, other);
    }
}
