package dev.stormfold.config;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.OutputFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code output:} and {@code rejects:}. */
final class OutputReader {
    private static final String REJECTS = "rejects.csv";
    private static final Map<String, OutputFormat> FORMATS = Map.of(
            "csv", OutputFormat.CSV,
            "tsv", OutputFormat.TSV,
            "jsonl", OutputFormat.JSONL,
            "ndjson", OutputFormat.JSONL,
            "table", OutputFormat.TABLE);

    /** A path as it was written, and what it is relative to. */
    private record Target(String text, Path base, Place place) {
        boolean isStdout() {
            return text.equals("-");
        }

        Output.File file(@Nullable OutputFormat format, boolean exact) {
            if (text.isBlank() || text.contains("://") || text.startsWith("jdbc:") || text.indexOf(0) >= 0) {
                throw JobException.invalid(
                        place, "cannot write to " + Hints.quote(text) + "\nGive the path of a file.");
            }
            Path path = base.resolve(text);
            return new Output.File(path, format == null ? Output.formatOf(path, place) : format, exact, place);
        }
    }

    private final Parameters parameters;
    private final Path directory;
    private final Overrides overrides;

    OutputReader(Parameters parameters, Path directory, Overrides overrides) {
        this.parameters = parameters;
        this.directory = directory;
        this.overrides = overrides;
    }

    Output output(@Nullable Node node) {
        Node.Mapping output = node == null
                ? new Node.Mapping(List.of(), Place.NOWHERE)
                : node.orUnder("path").only("output", List.of("path", "format", "exact"));
        Node path = output.get("path");
        Node formatName = output.get("format");
        Node truth = output.get("exact");
        OutputFormat format = formatName == null ? null : parameters.choice(formatName, "format", FORMATS);
        boolean exact = truth != null && parameters.truth(truth);
        Target target = target(overrides.output(), path, "output: totals.csv");
        if (target != null && !target.isStdout()) {
            // A format in the job file belongs to the job file's path. --output tells its own by its extension.
            return target.file(overrides.output() == null ? format : null, exact);
        }
        return new Output.Stdout(
                format != null ? format : overrides.terminal() ? OutputFormat.TABLE : OutputFormat.CSV, exact);
    }

    /** The state is that of a job that follows, which keeps its rejects there unless it names a file. */
    Output.@Nullable File rejects(@Nullable Node node, Output output, @Nullable String state) {
        Target target = target(overrides.rejects(), node, "rejects: rejects.csv");
        if (target == null) {
            return state == null
                    ? null
                    : new Output.File(Path.of(state, REJECTS), OutputFormat.CSV, false, Place.NOWHERE);
        }
        if (target.isStdout()) {
            throw JobException.invalid(
                    target.place(), "rejects cannot go to stdout, which is for results\nGive the path of a file.");
        }
        Output.File rejects = target.file(null, false);
        if (output instanceof Output.File file
                && Path.of(file.path())
                        .normalize()
                        .equals(Path.of(rejects.path()).normalize())) {
            throw JobException.invalid(
                    target.place(),
                    Hints.quote(target.text()) + " is also the output\nGive the rejects a file of their own.");
        }
        return rejects;
    }

    private @Nullable Target target(@Nullable String override, @Nullable Node node, String example) {
        if (override != null) {
            return new Target(override, Path.of(""), Place.NOWHERE);
        }
        if (node == null) {
            return null;
        }
        Node.Scalar path = node.scalar("a path", example);
        return new Target(parameters.expand(path), parameters.base(path, directory), path.place());
    }
}
