package dev.stormfold.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.run.Counts;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Summary;
import dev.stormfold.topologies.testing.JobDriver;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.assertj.core.api.Assertions;

/** A folder in which to write job files and their data, and run them. */
final class Jobs {
    private final Path folder;
    Summary summary;

    Jobs(Path folder) {
        this.folder = folder;
    }

    Path write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Plan plan(String job) {
        return plan(job, Overrides.NONE);
    }

    Plan plan(String job, Overrides overrides) {
        return JobFile.read(write("job.yaml", job), overrides);
    }

    /** What a bounded job prints, with faults on its way. */
    String run(String job) {
        return run(plan(job));
    }

    String run(Plan plan) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (Run run = Run.open(InputStream.nullInputStream(), out)) {
            summary = JobDriver.withFaults(1).run(plan, run);
        }
        Assertions.assertThat(summary.stages()).allMatch(Counts::addUp);
        return out.toString(UTF_8);
    }
}
