package dev.stormfold.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.topologies.testing.JobDriver;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RandomJobsTest {
    private static final List<String> COLUMNS = List.of("shop.city", "kind", "price", "quantity", "note");

    @Property(tries = 300, seed = "1")
    void anyJobOverAnyFilesGivesWhatPlainJavaDoes(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Path folder = Files.createTempDirectory("jobs");
        try {
            List<Map<String, Object>> rows = new ArrayList<>();
            for (int file = random.nextInt(3); file >= 0; file--) {
                List<Map<String, Object>> share = Stream.generate(() -> row(random))
                        .limit(random.nextInt(random.nextInt(8) == 0 ? 1500 : 40))
                        .toList();
                write(folder.resolve("part" + file), share, random);
                rows.addAll(share);
            }
            RandomJob job = new RandomJob(random, rows);
            Plan plan = JobFile.read(
                    Files.writeString(folder.resolve("job.yaml"), "input: part*\n" + job.yaml()), Overrides.NONE);

            List<List<Object>> result = JobDriver.withFaults(seed).rows(plan);

            assertThat(result.stream()
                            .map(row -> row.stream().map(RandomJob::shortest).toList())
                            .toList())
                    .as(job.yaml())
                    .isEqualTo(job.result());
        } finally {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }

    private static Map<String, Object> row(Random random) {
        Map<String, Object> row = new HashMap<>();
        row.put(
                "shop.city",
                pick(
                        random,
                        "Dhaka",
                        "dhaka",
                        "ঢাকা",
                        "Казань",
                        "a city, with a comma",
                        "the \"old\" town",
                        "two\nlines",
                        "😀"));
        row.put("kind", random.nextBoolean() ? pick(random, "7", "007", "7.0", "null") : "kind " + random.nextInt(500));
        row.put(
                "price",
                random.nextInt(50) == 0
                        ? new BigDecimal("9223372036854775807.5")
                        : pick(random, BigDecimal.valueOf(random.nextInt(900) - 100, random.nextInt(3))));
        row.put("quantity", pick(random, BigDecimal.valueOf(random.nextInt(5))));
        row.put("note", pick(random, "rain", "rain, rain and storm", "বৃষ্টি ও ঝড়", "storm\nдождь"));
        return row;
    }

    private static Object pick(Random random, Object... choices) {
        Object choice = random.nextInt(10) == 0 ? null : choices[random.nextInt(choices.length)];
        return choice instanceof String text ? TextColumn.normalize(text) : choice;
    }

    /** Each file has its own format, order of columns and line ends. */
    private static void write(Path stem, List<Map<String, Object>> rows, Random random) throws IOException {
        boolean json = random.nextBoolean();
        boolean gzip = random.nextInt(4) == 0;
        List<String> columns = new ArrayList<>(COLUMNS);
        Collections.shuffle(columns, random);
        List<String> lines = new ArrayList<>(json ? List.of() : List.of(String.join(",", columns)));
        for (Map<String, Object> row : rows) {
            String cells = String.join(
                    ",",
                    columns.stream()
                            .map(name -> json ? member(name, row.get(name)) : cell(row.get(name)))
                            .toList());
            lines.add(json ? "{" + cells + "}" : cells);
        }
        String end = random.nextBoolean() ? "\n" : "\r\n";
        Path file = Path.of(stem + (json ? ".jsonl" : ".csv") + (gzip ? ".gz" : ""));
        try (OutputStream out =
                gzip ? new GZIPOutputStream(Files.newOutputStream(file)) : Files.newOutputStream(file)) {
            out.write((String.join(end, lines) + (random.nextBoolean() ? end : "")).getBytes(UTF_8));
        }
    }

    private static String cell(Object value) {
        String text = Objects.toString(value, "");
        return text.matches("[^,\"\n]*") ? text : '"' + text.replace("\"", "\"\"") + '"';
    }

    private static String member(String name, Object value) {
        String json = value instanceof String text
                ? '"' + text.replace("\"", "\\\"").replace("\n", "\\n") + '"'
                : String.valueOf(value);
        return name.equals("shop.city")
                ? "\"shop\": {\"id\": [1], \"city\": " + json + "}"
                : '"' + name + "\": " + json;
    }
}
