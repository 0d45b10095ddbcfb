package dev.stormfold.core.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.core.JobException;
import dev.stormfold.core.bytes.ByteWriter;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Writes files in every way that is allowed, and expects back the rows and line numbers that it wrote. */
class CuttingTest {
    private static final String[] PLAIN = {
        "a", "007", "5\" pipe", "x\"\"y\"", "two words", "চাল", "à", "e\u0301", "😀", "#"
    };
    private static final String[] AWKWARD = {
        "\"", "\"\"", ",", ";", "\t", "|", "\n", "\r\n", " \r ", " ", "a", "e\u0301", "Я"
    };
    private static final String[] LINE_ENDS = {"\n", "\r\n", "\r"};

    private final List<Reading.Row> expected = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private Random random;
    private String name;
    private String lineEnd;

    @Property(seed = "1", shrinking = ShrinkingMode.OFF, tries = 600)
    void csvAndTsv(@ForAll long seed) throws IOException {
        check(seed, this::writeCells, "key", "sold_at");
    }

    @Property(seed = "1", shrinking = ShrinkingMode.OFF, tries = 200)
    void jsonLines(@ForAll long seed) throws IOException {
        check(seed, this::writeJson, "key", "user.name", "tags");
    }

    @Property(seed = "1", shrinking = ShrinkingMode.OFF, tries = 200)
    void lines(@ForAll long seed) throws IOException {
        check(seed, this::writeLines, "line");
    }

    /** The cutter and the parser each have a rule for quotes, and must agree on any bytes at all. */
    @Property(seed = "1", shrinking = ShrinkingMode.OFF, tries = 3000)
    void noiseReadsTheSameAtAnyChunkSize(@ForAll long seed) {
        random = new Random(seed);
        String separator = pick(",", "\t");
        String noise = some(30, "\"", "\"", separator, separator, "\n", "\n", "\r", " ", "\t", "a", "b");
        String content = "x" + separator + "y\n" + noise;
        assertThat(outcome(content, 1 + random.nextInt(8)))
                .as(content.replace("\r", "<CR>").replace("\t", "<TAB>"))
                .isEqualTo(outcome(content, 1000));
    }

    private static Object outcome(String content, int chunkBytes) {
        try {
            List<InputFile> files = List.of(new InputFile.InMemory("a.csv", content.getBytes(UTF_8)));
            Reading reading = new Reading(files, Reading.NO_OPTIONS, Reading.fields("x", "y"), 1, chunkBytes);
            return List.of(reading.rows, reading.faults);
        } catch (JobException e) {
            return e.getMessage();
        }
    }

    private void check(long seed, Runnable writer, String... columns) throws IOException {
        random = new Random(seed);
        expected.clear();
        List<InputFile> files = new ArrayList<>();
        for (int count = 1 + random.nextInt(4); count > 0; count--) {
            name = "file" + files.size();
            lineEnd = pick(LINE_ENDS);
            text.setLength(0);
            writer.run();
            if (random.nextBoolean()
                    && text.toString().endsWith(lineEnd)
                    && !text.toString().endsWith(lineEnd + lineEnd)
                    && text.length() > lineEnd.length()) {
                text.setLength(text.length() - lineEnd.length());
            }
            byte[] bytes = (pick("", "", "\uFEFF") + text).getBytes(UTF_8);
            files.add(new InputFile.InMemory(name, random.nextInt(4) == 0 ? inTwoMembers(bytes) : bytes));
        }
        int chunkBytes = 1 + random.nextInt(1 << random.nextInt(12));

        Reading reading =
                new Reading(files, Reading.NO_OPTIONS, Reading.fields(columns), 1 + random.nextInt(5), chunkBytes);

        assertThat(reading.rows).isEqualTo(expected);
    }

    private byte[] inTwoMembers(byte[] bytes) throws IOException {
        int cut = random.nextInt(bytes.length + 1);
        ByteWriter both = new ByteWriter();
        both.write(Reading.gzip(bytes, 0, cut));
        both.write(Reading.gzip(bytes, cut, bytes.length));
        return both.toArray();
    }

    private void writeCells() {
        String separator = pick(",", ";", "|", "\t");
        name += separator.equals("\t") ? pick(".tsv", ".csv") : ".csv";
        if (random.nextInt(5) == 0) {
            write("sep=" + separator);
        }
        if (random.nextInt(3) == 0) {
            write("Sales of May" + pick("", separator + separator));
            write("");
        }
        List<String> header =
                Arrays.asList("key", pick("sold_at", "Sold At", "\"Sold At\""), "\"not" + lineEnd + "read\"");
        int turn = random.nextInt(3);
        Collections.rotate(header, turn);
        write(String.join(separator, header));
        for (int rows = random.nextInt(20); rows > 0; rows--) {
            String[] values = new String[3];
            List<String> cells = new ArrayList<>();
            for (int i = 0; i < values.length; i++) {
                boolean quoted = random.nextBoolean();
                values[i] =
                        i < 2 && random.nextInt(6) == 0 ? "" : quoted ? pick(AWKWARD) + some(4, AWKWARD) : pick(PLAIN);
                String cell = quoted ? '"' + values[i].replace("\"", "\"\"") + '"' : values[i];
                cells.add(random.nextInt(8) == 0 ? some(3, " ") + cell + some(3, " ") : cell);
            }
            Collections.rotate(cells, turn);
            String row = String.join(separator, cells);
            switch (random.nextInt(14)) {
                case 0 -> write(pick("", " ", separator + separator));
                case 1 -> write(row + separator + "extra", null);
                case 2 -> write("too" + separator + "few", null);
                case 3 -> write("\"closed\" early" + separator + cells.get(1) + separator + cells.get(2), null);
                default -> write(row, Arrays.asList(cell(values[0]), cell(values[1])));
            }
        }
    }

    private void writeJson() {
        name += ".jsonl";
        for (int rows = random.nextInt(20); rows > 0; rows--) {
            String key = some(4, AWKWARD);
            String user = pick(PLAIN);
            String tags = pick("[1, {\"key\": \"]\"}]", "{\"a\":[]}", "1.50", "true", "null");
            List<String> fields = Arrays.asList(
                    "\"key\": " + json(key),
                    "\"user\":{\"key\":1,\"name\":" + json(user) + "}",
                    "\"tags\":" + tags,
                    "\"rest\":[{\"user\":2}]");
            Collections.shuffle(fields, random);
            String record = pick("", " ") + "{" + String.join(",", fields) + "}";
            switch (random.nextInt(10)) {
                case 0 -> write(pick("", " "));
                case 1 ->
                    write(
                            pick(
                                    record + "{}",
                                    record.substring(0, record.length() - 1),
                                    "[1]",
                                    "{\"key\":\"open",
                                    "{\"key\":1,\"key\":2}"),
                            null);
                case 2 -> write("{}", Arrays.asList(null, null, null));
                default -> write(record, Arrays.asList(nfc(key), nfc(user), tags.equals("null") ? null : tags));
            }
        }
    }

    private void writeLines() {
        name += ".txt";
        for (int rows = random.nextInt(20); rows > 0; rows--) {
            String line = some(3, "\"", ",", " ") + some(3, PLAIN);
            write(line, List.of(nfc(line)));
        }
    }

    private void write(String record, List<String> cells) {
        expected.add(new Reading.Row(name, text.toString().lines().count() + 1, cells));
        write(record);
    }

    private void write(String record) {
        text.append(record).append(lineEnd);
    }

    private static String json(String value) {
        return '"'
                + value.replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                        .replace("\t", "\\u0009")
                + '"';
    }

    private static String cell(String value) {
        return value.isEmpty() ? null : nfc(value);
    }

    private static String nfc(String value) {
        return Normalizer.normalize(value, Normalizer.Form.NFC);
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String some(int bound, String... choices) {
        StringBuilder some = new StringBuilder();
        for (int count = random.nextInt(bound); count > 0; count--) {
            some.append(pick(choices));
        }
        return some.toString();
    }
}
