package dev.stormfold.topologies;

import dev.stormfold.core.input.Format;
import dev.stormfold.core.input.InputFile;
import dev.stormfold.core.input.InputFiles;
import dev.stormfold.core.input.ReadOptions;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.input.TotalRow;
import dev.stormfold.topologies.binding.Cell;
import dev.stormfold.topologies.binding.Lambda;
import dev.stormfold.topologies.binding.Site;
import dev.stormfold.topologies.binding.Term;
import dev.stormfold.topologies.function.Mapper;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Files of one format, each plain or gzipped. It is immutable: each option returns a new input. */
public final class FileInput<T> extends Input<T> {
    private final List<String> patterns;
    private final ReadOptions options;
    private final Class<T> type;

    FileInput(String pattern, Format format, Class<T> type) {
        this(List.of(pattern), new ReadOptions(format, null, List.of(), Set.of(), TotalRow.REFUSE), type);
    }

    private FileInput(List<String> patterns, ReadOptions options, Class<T> type) {
        this.patterns = patterns;
        this.options = options;
        this.type = type;
    }

    /** Reads another file, directory or glob as well. */
    public FileInput<T> and(String path) {
        return new FileInput<>(Stream.concat(patterns.stream(), Stream.of(path)).toList(), options, type);
    }

    public FileInput<T> and(Path path) {
        return and(path.toString());
    }

    /** Sets what stands between the cells of a CSV file, which is otherwise judged from its header. */
    public FileInput<T> separator(char separator) {
        Site site = requireCells("separator");
        if (separator > 127 || "\"\r\n".indexOf(separator) >= 0) {
            throw site.invalid("give an ASCII character that is neither a quote nor a line end");
        }
        return new FileInput<>(
                patterns,
                new ReadOptions(options.format(), separator, options.header(), Set.of(), options.totalRow()),
                type);
    }

    /** Names the columns of CSV or TSV files that have no header. */
    public FileInput<T> header(String... names) {
        requireCells("header");
        return new FileInput<>(
                patterns,
                new ReadOptions(options.format(), options.separator(), List.of(names), Set.of(), options.totalRow()),
                type);
    }

    /** Says what a last row such as {@code Total,,51.30} is. By default it stops the job, since it could be either. */
    public FileInput<T> totalRow(TotalRow totalRow) {
        requireCells("totalRow");
        return new FileInput<>(
                patterns,
                new ReadOptions(options.format(), options.separator(), options.header(), Set.of(), totalRow),
                type);
    }

    private Site requireCells(String option) {
        Site site = Site.of(option);
        if (options.format() != Format.CSV && options.format() != Format.TSV) {
            throw site.invalid("only CSV and TSV files have one");
        }
        return site;
    }

    @Override
    Term read(Draft draft, Site site) {
        Cell record = new Cell(draft.stage(), site.place());
        Term row = options.format() == Format.LINES
                ? new Lambda(new OrBlank(), site).apply("line", Term.read(type, record.member("line", false), site))
                : Term.read(type, record, site);
        List<InputFile> files = new ArrayList<>();
        for (String pattern : patterns) {
            files.addAll(InputFiles.find(pattern, Path.of(""), site.place()));
        }
        draft.readFrom(new Source.Files(
                files,
                new ReadOptions(
                        options.format(),
                        options.separator(),
                        options.header(),
                        record.optionalColumns(),
                        options.totalRow())));
        return row;
    }

    /** To the engine an empty line is null, as an empty cell is. */
    private record OrBlank() implements Mapper<@Nullable String, String> {
        @Override
        public String apply(@Nullable String line) {
            return line == null ? "" : line;
        }
    }
}
