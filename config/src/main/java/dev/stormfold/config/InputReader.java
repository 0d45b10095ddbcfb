package dev.stormfold.config;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.input.Format;
import dev.stormfold.core.input.InputFile;
import dev.stormfold.core.input.ReadOptions;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.input.TotalRow;
import dev.stormfold.core.plan.StageBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads {@code input:} and {@code columns:}. It lists files, but opens none. */
final class InputReader {
    /** Finds the files that a job file's path names. */
    interface Finder {
        List<InputFile> find(String pattern, Path base, Place place);
    }

    private static final List<String> KEYS =
            List.of("path", "format", "separator", "header", "total_row", "columns", "counter");
    private static final Map<String, TotalRow> TOTAL_ROWS = Map.of("skip", TotalRow.SKIP, "keep", TotalRow.KEEP);
    private static final Map<String, Format> FORMATS = Map.of(
            "csv", Format.CSV, "tsv", Format.TSV, "jsonl", Format.JSONL, "ndjson", Format.JSONL, "lines", Format.LINES);
    private static final Map<String, Type> TYPES = Map.ofEntries(
            Map.entry("text", Type.TEXT),
            Map.entry("string", Type.TEXT),
            Map.entry("varchar", Type.TEXT),
            Map.entry("number", Type.NUMBER),
            Map.entry("decimal", Type.NUMBER),
            Map.entry("double", Type.NUMBER),
            Map.entry("integer", Type.NUMBER),
            Map.entry("int", Type.NUMBER),
            Map.entry("boolean", Type.BOOLEAN),
            Map.entry("date", Type.DATE),
            Map.entry("timestamp", Type.TIMESTAMP),
            Map.entry("list", Type.listOf(Type.UNTYPED)));

    private final Node.Mapping input;
    private final Parameters parameters;
    private final List<String> overrides;
    private final Map<String, InputColumns.Declared> declared = new TreeMap<>();
    private final @Nullable Node counter;
    private final boolean follows;

    InputReader(Node.Mapping job, Parameters parameters, Overrides commandLine) {
        this.parameters = parameters;
        this.overrides = commandLine.inputs();
        Node follow = job.get("follow");
        follows = (follow != null && parameters.truth(follow))
                || commandLine.streaming().follow();
        Node node = job.get("input");
        input = node == null
                ? new Node.Mapping(List.of(), job.place())
                : node.orUnder("path").only("input", KEYS);
        if (input.get("counter") != null) {
            input.only("an input that is a counter", List.of("counter"));
        }
        counter = overrides.isEmpty() ? input.get("counter") : null;
        declare(input.get("columns"));
        declare(job.get("columns"));
    }

    boolean follows() {
        return follows;
    }

    /** The column that holds a record's key, if the input has such a thing. */
    @Nullable
    String recordKey() {
        return null;
    }

    /** The columns of the first stage. */
    InputColumns columns(StageBuilder stage, Context context) {
        if (counter == null) {
            List<InputColumns.Declared> columns = new ArrayList<>();
            for (InputColumns.Declared column : declared.values()) {
                context.logic().add("column " + column.name() + ": " + column.type());
                columns.add(
                        new InputColumns.Declared(column.name(), column.type().in(context.zone()), column.place()));
            }
            return InputColumns.ofFiles(stage, columns);
        }
        if (!declared.isEmpty()) {
            throw JobException.invalid(
                    declared.values().iterator().next().place(),
                    "a counter has one column, the number \"n\"\nRemove \"columns:\".");
        }
        return InputColumns.ofCounter(
                stage, new InputColumns.Declared(Source.Counter.COLUMN, Type.NUMBER, counter.place()));
    }

    Source source(Path directory, Finder finder) {
        if (counter != null) {
            return new Source.Counter(parameters.number(counter, 0, Long.MAX_VALUE, "input: {counter: 1000}"));
        }
        ReadOptions options = options();
        List<InputFile> files = new ArrayList<>();
        Node paths = input.get("path");
        if (!overrides.isEmpty()) {
            for (String pattern : overrides) {
                add(files, pattern, Path.of(""), Place.NOWHERE, finder);
            }
        } else if (paths == null) {
            throw JobException.invalid(
                    input.place(),
                    "the job names no input\nAdd a path, as in \"input: sales.csv\", or run it with --input.");
        } else {
            for (Node item : paths.items()) {
                Node.Scalar path = item.scalar("a path", "input: sales.csv");
                add(files, parameters.expand(path), parameters.base(path, directory), path.place(), finder);
            }
        }
        return new Source.Files(files, options);
    }

    private static void add(List<InputFile> files, String pattern, Path base, Place place, Finder finder) {
        if (pattern.isBlank()) {
            throw JobException.invalid(
                    place, "the path of the input is empty\nGive a file, a directory, a glob or - for stdin.");
        }
        if (pattern.equals("-") && files.contains(new InputFile.Stdin())) {
            throw JobException.invalid(place, "stdin is named twice, but can be read once\nRemove one \"-\".");
        }
        files.addAll(finder.find(pattern, base, place));
    }

    private void declare(@Nullable Node columns) {
        if (columns == null) {
            return;
        }
        for (Node.Entry entry : columns.mapping("names with types", "columns: {price: number, day: date}")
                .entries()) {
            Type type = parameters.choice(entry.value(), "type", TYPES);
            if (declared.put(Names.key(entry.key()), new InputColumns.Declared(entry.key(), type, entry.place()))
                    != null) {
                throw JobException.invalid(
                        entry.place(), "the column " + Hints.quote(entry.key()) + " is declared twice\nRemove one.");
            }
        }
    }

    private ReadOptions options() {
        Node name = input.get("format");
        Format format = name == null ? null : parameters.choice(name, "format", FORMATS);
        if (format == Format.JSONL || format == Format.LINES) {
            input.only("an input that is not CSV or TSV", List.of("path", "format", "columns"));
        }
        Node separator = input.get("separator");
        Node header = input.get("header");
        Node totalRow = input.get("total_row");
        return new ReadOptions(
                format,
                separator == null ? null : separator(separator),
                header == null ? List.of() : header(header),
                Set.copyOf(declared.values().stream()
                        .map(InputColumns.Declared::name)
                        .toList()),
                totalRow == null ? TotalRow.REFUSE : parameters.choice(totalRow, "choice", TOTAL_ROWS));
    }

    private char separator(Node node) {
        String text = node instanceof Node.Scalar scalar ? parameters.expand(scalar) : "";
        if (text.equals("tab") || text.equals("\\t")) {
            return '\t';
        }
        if (text.length() != 1 || text.charAt(0) > '~' || "\"\r\n".contains(text)) {
            throw node.isNot("one ASCII character other than a quote or a line end", "separator: \";\"");
        }
        return text.charAt(0);
    }

    private List<String> header(Node node) {
        String example = "header: [day, shop, price]";
        if (!(node instanceof Node.Sequence list) || list.elements().isEmpty()) {
            throw node.isNot("the column names of a file that has no header line", example);
        }
        Map<String, String> names = new LinkedHashMap<>();
        for (Node item : list.elements()) {
            String name = parameters.expand(item.scalar("a column name", example));
            if (names.put(Names.key(name), name) != null) {
                throw JobException.invalid(
                        item.place(), "the header has " + Hints.quote(name) + " twice\nGive each column its own name.");
            }
        }
        return List.copyOf(names.values());
    }
}
