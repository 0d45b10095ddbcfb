package dev.stormfold.core.plan;

import dev.stormfold.core.input.Source;
import dev.stormfold.core.output.Output;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to tell a user of a job's progress and result. It travels in the topology's settings, so that a client
 * with no job file can tell of them too.
 *
 * @param size how much input there is, or -1 if that is not known
 * @param countsBytes whether the size and the progress are in bytes, and not in rows
 * @param output where the result goes, for people; null for stdout or the caller
 */
public record Synopsis(
        String name,
        boolean follows,
        long size,
        boolean countsBytes,
        List<Part> stages,
        @Nullable String output,
        @Nullable String rejects,
        @Nullable String state) {
    private static final String SETTING = "stormfold.run.job";

    /** What decides how the counts of a stage read. */
    public record Part(boolean latest, boolean windowed) {}

    public static Synopsis of(Plan plan) {
        long size = 0;
        for (Source source : plan.sources()) {
            size = size < 0 || source.size() < 0 || source.follows() ? -1 : size + source.size();
        }
        List<Part> stages = new ArrayList<>();
        for (Stage stage : plan.stages()) {
            stages.add(new Part(stage.latest() != null, stage.windowing() != null));
        }
        String output = plan.output() instanceof Output.File file
                ? file.path()
                : plan.output() instanceof Output.External place ? place.describe() : null;
        String rejects = plan.rejects() == null ? null : plan.rejects().path();
        return new Synopsis(
                plan.name(),
                plan.follows(),
                size,
                plan.source().countsBytes(),
                stages,
                output,
                rejects,
                plan.upkeep().state());
    }

    /** The synopsis in a topology's settings, or null if the topology is not one of ours. */
    public static @Nullable Synopsis in(Map<String, Object> settings) {
        if (!(settings.get(SETTING) instanceof Map<?, ?> facts && facts.get("stages") instanceof List<?> parts)) {
            return null;
        }
        List<Part> stages = new ArrayList<>();
        for (Object part : parts) {
            stages.add(
                    new Part(part.toString().contains("latest"), part.toString().contains("window")));
        }
        return new Synopsis(
                String.valueOf(facts.get("name")),
                Boolean.TRUE.equals(facts.get("follows")),
                facts.get("size") instanceof Number size ? size.longValue() : -1,
                Boolean.TRUE.equals(facts.get("bytes")),
                stages,
                (String) facts.get("output"),
                (String) facts.get("rejects"),
                (String) facts.get("state"));
    }

    /** What to add to the topology's settings. */
    public Map<String, Object> settings() {
        List<String> parts = new ArrayList<>();
        for (Part stage : stages) {
            parts.add((stage.latest() ? "latest " : "") + (stage.windowed() ? "window " : "") + "reduce");
        }
        Map<String, @Nullable Object> facts = new HashMap<>();
        facts.put("name", name);
        facts.put("follows", follows);
        facts.put("size", size);
        facts.put("bytes", countsBytes);
        facts.put("stages", parts);
        facts.put("output", output);
        facts.put("rejects", rejects);
        facts.put("state", state);
        return Map.of(SETTING, facts);
    }
}
