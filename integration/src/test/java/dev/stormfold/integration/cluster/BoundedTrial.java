package dev.stormfold.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.integration.process.Command;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Stream;

/** Reads four files with bad rows in them. Tiny chunks, each of which waits for a save, make it last, and wide rows
 * do the same for its publishing. */
final class BoundedTrial extends Trial {
    private static final int FILES = 4;
    private static final int ROWS = 30_000;

    private final int chunkBytes;

    /** The smaller its chunks, the longer it lasts. */
    BoundedTrial(Path directory, int chunkBytes) {
        super(directory);
        this.chunkBytes = chunkBytes;
    }

    @Override
    void start(String lines, int workers) throws Exception {
        Random random = new Random(Long.getLong("seed", 1));
        for (int file = 0; file < FILES; file++) {
            StringBuilder text = new StringBuilder("customer,shop,price\n");
            for (int row = 0; row < ROWS / FILES; row++) {
                text.append("c" + random.nextInt(ROWS / 2) + ",shop" + random.nextInt(9) + ",");
                text.append(row % 211 == 7 ? "free" : random.nextInt(10_000) / 100.0)
                        .append('\n');
            }
            Files.writeString(directory.resolve("sales-" + file + ".csv"), text);
        }
        Files.writeString(directory.resolve("job.yaml"), heading() + lines + """
                input: sales-*.csv
                stages:
                  - map: {key: [customer, shop]}
                    reduce: {sales: count(*), total: sum(price)}
                  - map: {key: customer}
                    reduce: {sales: sum(sales), middle: median(total), shops: string_agg(shop)}
                    finalize: {ballast: "repeat(shops, 50)"}
                storm: {stormfold.chunk.bytes: %s, stormfold.budget.bytes: %s}
                """.formatted(chunkBytes, 3 * chunkBytes));
        submit(workers);
    }

    @Override
    String options() {
        return "--output out.csv --rejects bad.csv";
    }

    @Override
    boolean isUnfinished() {
        return !Files.exists(directory.resolve("out.csv"));
    }

    /** Whether the sink has written part of the result, which is far larger than the rejects, to its hidden file. */
    boolean isPublishing() {
        return Stream.of(directory.toFile().listFiles((folder, file) -> file.startsWith(".stormfold-")))
                .filter(File::isFile)
                .anyMatch(draft -> draft.length() > 100_000);
    }

    @Override
    void finish() throws Exception {
        Command onCluster = awaitEnd();
        Command local = Command.run(directory, "--output local.csv --rejects local-bad.csv", 0);

        assertThat(Files.readAllLines(directory.resolve("local.csv"))).hasSizeGreaterThan(ROWS / 4);
        assertThat(Files.readAllLines(directory.resolve("local-bad.csv"))).hasSizeGreaterThan(ROWS / 250);
        assertThat(directory.resolve("out.csv")).hasSameBinaryContentAs(directory.resolve("local.csv"));
        assertThat(directory.resolve("bad.csv")).hasSameBinaryContentAs(directory.resolve("local-bad.csv"));
        assertThat(counts(onCluster)).isEqualTo(counts(local));
        assertThat(directory).isDirectoryNotContaining("glob:**/.stormfold-*");
    }
}
