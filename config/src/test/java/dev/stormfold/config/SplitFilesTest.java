package dev.stormfold.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.JobException;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.topologies.testing.JobDriver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Through crashes and replays, a job shows no sign of how its files were split. */
class SplitFilesTest {
    private static final List<String> STEPS = List.of(
            "map: {key: k}\nreduce: {n: count(*), total: sum(v)}\n",
            "latest: {by: id, order: revision}\nmap: {key: k}\nreduce: {n: count(*), total: sum(v)}\n",
            "stages:\n  - map: {key: [k, id]}\n    reduce: {v: sum(v)}\n  - map: {key: k}\n    reduce: {most: max(v)}\n");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
    void theResultTheRejectsAndTheFirstErrorAreThoseOfOneLane(int seed) throws IOException {
        Random random = new Random(seed);
        Jobs jobs = new Jobs(folder);
        String format = seed % 2 == 0 ? "csv" : "jsonl";
        for (String name : List.of("a", "b")) {
            StringBuilder text = new StringBuilder(format.equals("csv") ? "id,revision,k,v\n" : "");
            for (int row = 0; row < 150; row++) {
                // The first bad row is well into the file, where its lane cannot know its line.
                String value = row == 120 || (row > 120 && random.nextInt(3) == 0) ? "bad" : "" + random.nextInt(100);
                String record = format.equals("csv")
                        ? "%d,%d,\"k\n%d\",%s\r\n"
                        : "{\"id\":%d,\"revision\":%d,\"k\":\"k%d\",\"v\":\"%s\"}\n";
                text.append(record.formatted(random.nextInt(40), random.nextInt(2), random.nextInt(5), value));
            }
            jobs.write(name + "." + format, text.toString());
        }
        // After latest, which bad row comes first depends on the shards.
        String job = "shards: 2\ninput: '*." + format + "'\n" + STEPS.get(seed % STEPS.size());
        String lanes = "parallelism: {read: " + (5 + random.nextInt(12)) + ", map: 2, reduce: 2}\n";
        String one = "parallelism: {read: 1, map: 2, reduce: 2}\n";

        String error = outcome(jobs.plan(job + one), JobDriver.create());
        assertThat(error).containsPattern("[ab]\\." + format + ":\\d{3}: ");
        assertThat(outcome(jobs.plan(job + lanes), JobDriver.withFaults(seed))).isEqualTo(error);

        job += "rejects: bad.tsv\n";
        String result = outcome(jobs.plan(job + one), JobDriver.create());
        String rejects = Files.readString(folder.resolve("bad.tsv"));
        Files.delete(folder.resolve("bad.tsv"));
        assertThat(rejects).hasSizeGreaterThan(200);
        assertThat(outcome(jobs.plan(job + lanes), JobDriver.withFaults(seed))).isEqualTo(result);
        assertThat(Files.readString(folder.resolve("bad.tsv"))).isEqualTo(rejects);
    }

    private String outcome(Plan plan, JobDriver driver) {
        try {
            return driver.rows(plan).toString();
        } catch (JobException e) {
            return e.getMessage();
        }
    }
}
