package dev.stormfold.topologies;

import dev.stormfold.core.Place;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.OutputFormat;
import dev.stormfold.topologies.binding.Site;
import java.nio.file.Path;

/** The outputs of a job. A file appears whole or not at all, and until then an earlier one stays as it was. */
public final class Sinks {
    private Sinks() {}

    public static Sink csv(String path) {
        return csv(Path.of(path));
    }

    public static Sink csv(Path path) {
        return file(path, OutputFormat.CSV);
    }

    public static Sink tsv(String path) {
        return tsv(Path.of(path));
    }

    public static Sink tsv(Path path) {
        return file(path, OutputFormat.TSV);
    }

    public static Sink jsonLines(String path) {
        return jsonLines(Path.of(path));
    }

    public static Sink jsonLines(Path path) {
        return file(path, OutputFormat.JSONL);
    }

    /** CSV on the standard output. */
    public static Sink stdout() {
        return stdout(OutputFormat.CSV);
    }

    public static Sink stdout(OutputFormat format) {
        return new Sink(new Output.Stdout(format, false));
    }

    private static Sink file(Path path, OutputFormat format) {
        Place place = Site.of("write").place();
        return new Sink(
                path.toString().equals("-")
                        ? new Output.Stdout(format, false)
                        : new Output.File(path, format, false, place));
    }
}
