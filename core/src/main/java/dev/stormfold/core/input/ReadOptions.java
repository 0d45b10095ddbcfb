package dev.stormfold.core.input;

import dev.stormfold.core.Hints;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * How to read files.
 *
 * @param format null to go by each file's name; any other name means lines if the job reads only {@code line}, else CSV
 * @param separator an ASCII character, or null to judge from the header
 * @param header the column names of CSV or TSV files that have no header, or else empty
 * @param optional the JSON fields that may be missing from every record; any other such field is taken for a mistake
 * @param totalRow what to do if a CSV or TSV file ends in one
 */
public record ReadOptions(
        @Nullable Format format,
        @Nullable Character separator,
        List<String> header,
        Set<String> optional,
        TotalRow totalRow)
        implements Serializable {
    public ReadOptions {
        header = List.copyOf(header);
        optional = Set.copyOf(optional);
    }

    /** A line for each option, the same in every process. */
    public String identity() {
        return String.join(
                "\n",
                "format " + (format == null ? "by name" : format),
                "separator " + (separator == null ? "by header" : Hints.quote(separator.toString())),
                "header "
                        + header.stream()
                                .map(name -> '"' + name.replace("\"", "\"\"") + '"')
                                .toList(),
                "optional fields " + new TreeSet<>(optional),
                "total row " + totalRow);
    }
}
