package dev.stormfold.benchmarks.streams;

import dev.stormfold.benchmarks.BenchmarkFailure;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Results as CSV that needs no quoting. */
public abstract class CsvOutput implements Output {
    private CsvOutput() {}

    private static Row row(String[] header, String line) {
        String[] values = line.split(",", -1);
        Map<String, String> cells = new HashMap<>();
        for (int i = 0; i < Math.min(header.length, values.length); i++) {
            cells.put(header[i], values[i]);
        }
        if ("delete".equals(cells.get("op"))) {
            throw new BenchmarkFailure("a result was deleted: " + line);
        }
        return Row.of(cells);
    }

    /** The changes on one job's stdout. */
    static final class Pipe extends CsvOutput {
        private String @Nullable [] header;

        @Override
        public String uri() {
            return "-";
        }

        @Override
        public void poll(Child job, Consumer<Row> rows) throws IOException, InterruptedException {
            BufferedReader in = job.stdout();
            if (!in.ready()) {
                Thread.sleep(1);
            }
            while (in.ready()) {
                String line = in.readLine();
                if (header == null) {
                    header = line.split(",", -1);
                } else {
                    rows.accept(row(header, line));
                }
            }
        }
    }

    /** A sorted snapshot that the job replaces. */
    public static final class File extends CsvOutput {
        private final Path path;
        private @Nullable FileTime lastRead;

        public File(Path path) {
            this.path = path;
        }

        @Override
        public String uri() {
            return path.toString();
        }

        @Override
        public void poll(Child job, Consumer<Row> rows) throws IOException, InterruptedException {
            Thread.sleep(200);
            FileTime written = Files.exists(path) ? Files.getLastModifiedTime(path) : null;
            if (written != null && !written.equals(lastRead)) {
                lastRead = written;
                readWhile(row -> true, rows);
            }
        }

        @Override
        public void pollMarkers(Child job, Consumer<Row> rows) throws IOException, InterruptedException {
            Thread.sleep(10);
            if (Files.exists(path)) {
                readWhile(row -> row.store().startsWith(MARKER), rows);
            }
        }

        private void readWhile(Predicate<Row> wanted, Consumer<Row> rows) throws IOException {
            try (BufferedReader in = Files.newBufferedReader(path)) {
                String[] header = in.readLine().split(",", -1);
                in.lines().map(line -> row(header, line)).takeWhile(wanted).forEach(rows);
            }
        }
    }
}
