package dev.stormfold.config;

import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.column.ColumnNames;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.InputFile;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.lookup.Lookup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One table of {@code lookup:}, and the names that it adds to a row. */
final class LookupTable {
    private static final String EXAMPLE = "lookup: {input: products.csv, by: sku}";
    private static final String RENAMED = "by: {product: sku}, where the row's name comes first";

    private final String name;
    private final Place place;
    private final InputOptions options;
    private final Lookup table;
    private final Lookup.Match match;
    private final List<Expression> key = new ArrayList<>();
    private final List<Field> keyColumns = new ArrayList<>();

    /** The key columns that have one name on both sides. That name goes on meaning the row's. */
    private final List<String> shared = new ArrayList<>();

    LookupTable(Node node, InputReader inputs, StageReader stage, Context context) {
        Node.Mapping lookup = node.mapping("\"input:\" and \"by:\" under lookup", EXAMPLE)
                .only("lookup", List.of("input", "by", "as"));
        place = lookup.place();
        Node.Mapping input =
                required(lookup.get("input"), "input").orUnder("path").only("the input of a lookup", InputOptions.KEYS);
        Node by = required(lookup.get("by"), "by");
        Node paths = required(input.get("path"), "path");
        options = new InputOptions(input, context.parameters());
        for (Node part : by.items()) {
            addKey(part, stage, context);
        }
        List<InputFile> files = inputs.table(paths);
        table = Lookup.read(new Source.Files(files, options.read()), keyColumns, paths.place());
        match = table.match(key);
        Node alias = lookup.get("as");
        name = alias != null
                ? alias.scalar("a name", "as: products").text().strip()
                : stem(files.get(0).name());
        context.logic().add("lookup table: " + name + ", with checksum " + table.checksum());
        for (InputOptions.Declared column : options.declared()) {
            match.column(column.name(), column.place());
            context.logic().add("lookup column " + column.name() + ": " + column.type());
        }
    }

    private Node required(@Nullable Node value, String key) {
        if (value == null) {
            throw JobException.invalid(place, "the lookup has no \"" + key + ":\"\nWrite it like this: " + EXAMPLE);
        }
        return value;
    }

    private void addKey(Node part, StageReader stage, Context context) {
        if (part instanceof Node.Mapping pairs && !pairs.entries().isEmpty()) {
            for (Node.Entry pair : pairs.entries()) {
                Node.Scalar column = pair.value().scalar("a column of the table", RENAMED);
                StageReader.LookupKey left =
                        stage.lookupKey(new Node.Scalar(pair.key(), true, pair.place(), pair.place()));
                addKey(left, context.parameters().expand(column), column.place(), context);
            }
            return;
        }
        StageReader.LookupKey left = stage.lookupKey(part.scalar("a column", EXAMPLE));
        if (left.name() == null) {
            throw part.isNot("a column that both sides have, or else a pair", RENAMED);
        }
        addKey(left, left.name(), part.place(), context);
    }

    private void addKey(StageReader.LookupKey left, String column, Place where, Context context) {
        InputOptions.Declared declared = options.declared(column);
        Type type = declared != null
                ? declared.type().in(context.zone())
                : left.value().type();
        key.add(left.value());
        keyColumns.add(new Field(column, type, where));
        if (left.name() != null && ColumnNames.match(left.name(), column)) {
            shared.add(column);
        }
        context.logic().add("lookup key column: " + column);
    }

    private static String stem(String path) {
        String file = String.valueOf(Path.of(path).getFileName());
        return file.indexOf('.') > 0 ? file.substring(0, file.indexOf('.')) : file;
    }

    /** What comes before a column's name to say that it is this table's. */
    String name() {
        return name;
    }

    Place place() {
        return place;
    }

    boolean isNamed(String other) {
        return ColumnNames.match(name, other);
    }

    List<String> columns() {
        return table.columns();
    }

    /** Whether a name alone may mean a column of this table. */
    boolean offers(String column) {
        return table.has(column) && shared.stream().noneMatch(both -> ColumnNames.match(both, column));
    }

    /** Whether a name such as {@code products.price} does. */
    boolean offersInFull(String column) {
        int dot = column.indexOf('.');
        return dot > 0 && isNamed(column.substring(0, dot)) && table.has(column.substring(dot + 1));
    }

    Expression column(String column, Place where) {
        return match.column(column, where);
    }

    InputOptions.@Nullable Declared declared(String column) {
        return options.declared(column);
    }
}
