package dev.stormfold.topologies.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.input.Sample;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.OutputFormat;
import dev.stormfold.core.plan.Parallelism;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Summary;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Tries a job on the start of its input, and shows the first rows of the result. The job's outputs are not touched. */
public final class Preview {
    private static final int ROWS = 10;
    private static final int HEADING_LINES = 2;

    private Preview() {}

    /** Checks the header of every input file, too. */
    public static String of(Plan plan) {
        Sample sample = Sample.of(plan.source(), plan.stages().get(0).inputs());
        if (sample == null) {
            return "No preview: it would use up an input that can be read only once.\n";
        }
        if (plan.rejects() == null) {
            return of(plan, sample, null);
        }
        try {
            Path scratch = Files.createTempFile("stormfold", ".csv");
            try {
                return of(plan, sample, new Output.File(scratch, OutputFormat.CSV, true, Place.NOWHERE));
            } finally {
                Files.delete(scratch);
            }
        } catch (IOException e) {
            throw JobException.cannot("write a temporary file", e);
        }
    }

    private static String of(Plan plan, Sample sample, Output.@Nullable File rejects) {
        Output table = new Output.Stdout(OutputFormat.TABLE, true);
        Plan trial =
                new Plan(plan.name(), sample.source(), plan.stages(), table, rejects, Parallelism.of(1), plan.storm());
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Summary summary;
        try (Run run = Run.open(InputStream.nullInputStream(), printed)) {
            summary = JobDriver.create().run(trial, run);
        }
        StringBuilder text = new StringBuilder(String.format(
                Locale.ROOT,
                "Preview, from %s %,d input rows",
                sample.whole() ? "all" : "only the first",
                summary.read()));
        text.append(summary.rejected() > 0 ? " (" + summary.rejected() + " rejected):\n" : ":\n");
        printed.toString(UTF_8)
                .lines()
                .limit(HEADING_LINES + ROWS)
                .forEach(line -> text.append(line).append('\n'));
        if (summary.written() > ROWS) {
            text.append(String.format(Locale.ROOT, "… and %,d more\n", summary.written() - ROWS));
        }
        return text.toString();
    }
}
