package dev.stormfold.core.output.jdbc;

import static dev.stormfold.core.output.jdbc.TableName.quote;
import static java.util.stream.Collectors.joining;

import dev.stormfold.core.Hints;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.output.BinaryRows;
import dev.stormfold.core.output.Schema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The table of a result, and the statements that make and change it. A constraint that checks nothing marks the table as
 * ours, and its name tells the types and keys that the table was made for.
 */
final class SqlTable {
    /** The most rows to give one call. */
    static final int BATCH_ROWS = 4096;

    private static final String MARK = "made_by_stormfold_";

    private final Database database;
    private final Dialect dialect;
    private final TableName name;
    private final List<Field> fields;
    private final List<Integer> keys;
    private final String mark;
    private final Consumer<String> notices;
    /** The columns that the user has been told about. */
    private final BitSet altered = new BitSet();

    SqlTable(Database database, Dialect dialect, Schema schema, Consumer<String> notices) {
        this.notices = notices;
        this.database = database;
        this.dialect = dialect;
        String given = database.table();
        name = given == null ? new TableName(null, schema.job()) : dialect.table(given);
        fields = schema.columns();
        keys = schema.keyed() ? schema.keys() : List.of();
        checkNames();
        // Two long names may be cut to the same one, and then their jobs must not share the table.
        String lost = name.name().substring(dialect.shorten(name.name()).length());
        mark = MARK + Integer.toHexString((definitions() + keys + lost).hashCode()) + "_";
    }

    private void checkNames() {
        checkName(name.name());
        if (name.schema() != null) {
            checkName(name.schema());
        }
        if (dialect.identity(name.name()).equals(Positions.TABLE)) {
            throw database.refuse("Stormfold keeps its own notes in " + this + "\nName another table.");
        }
        Map<String, String> seen = new HashMap<>();
        for (Field field : fields) {
            checkName(field.name());
            String twin = seen.put(dialect.identity(field.name()), field.name());
            if (twin != null) {
                throw database.refuse("the database cannot tell the columns " + Hints.quote(twin) + " and "
                        + Hints.quote(field.name()) + " apart\nRename one. SQLite ignores case, and PostgreSQL"
                        + " keeps the first 63 bytes of a name.");
            }
        }
    }

    private void checkName(String text) {
        if (text.isEmpty() || text.indexOf('\0') >= 0) {
            throw database.refuse("a database cannot have the name " + Hints.quote(text) + "\nChoose another.");
        }
    }

    Positions positions() {
        return new Positions(dialect, name);
    }

    void lock(Connection connection) throws SQLException {
        dialect.lock(connection, name);
    }

    /** Whether it is there. Some other table of its name is refused. */
    boolean exists(Connection connection) throws SQLException {
        String constraints = dialect.constraints(connection, name);
        if (constraints == null) {
            return false;
        }
        List<String> found = columnsIn(connection);
        List<String> wanted =
                fields.stream().map(field -> dialect.shorten(field.name())).toList();
        String problem;
        if (!found.equals(wanted)) {
            problem = "it has the columns " + Hints.printable(String.join(", ", found)) + ", and the job has "
                    + Hints.printable(String.join(", ", wanted));
        } else if (!constraints.contains(MARK)) {
            problem = "Stormfold did not make it, and a run would replace its rows";
        } else if (!constraints.contains(mark)) {
            problem = "it was made for other types or keys";
        } else {
            return true;
        }
        throw database.refuse("cannot write " + this + ": " + problem + "\nName another table, or drop this one.");
    }

    private List<String> columnsIn(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet none = statement.executeQuery("SELECT * FROM " + name.sql() + " LIMIT 0")) {
            ResultSetMetaData columns = none.getMetaData();
            List<String> names = new ArrayList<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                names.add(columns.getColumnLabel(i));
            }
            return names;
        }
    }

    /** The keys are no primary key, since they may be null. */
    void create(Connection connection) throws SQLException {
        dialect.makeRoom(connection, name);
        Sql.run(
                connection,
                "CREATE TABLE " + name.sql() + " (" + definitions() + ", CONSTRAINT " + mark + " CHECK (true))");
        if (!keys.isEmpty()) {
            Sql.run(connection, dialect.uniqueIndex(name, indexedKeys()));
        }
    }

    private String definitions() {
        return IntStream.range(0, fields.size())
                .mapToObj(i -> (quote(fields.get(i).name()) + " " + dialect.sqlType(type(i), keys.contains(i))).strip())
                .collect(joining(", "));
    }

    /** Makes the table, or empties it. Readers see its old rows until the commit, which TRUNCATE would not allow. */
    void reset(Connection connection) throws SQLException {
        if (exists(connection)) {
            Sql.run(connection, "DELETE FROM " + name.sql());
        } else {
            create(connection);
        }
    }

    boolean hasRows(Connection connection) throws SQLException {
        return !Sql.firstRow(connection, "SELECT 1 FROM " + name.sql() + " LIMIT 1")
                .isEmpty();
    }

    /** Adds rows in {@link BinaryRows}, whose keys are not in the table. */
    void insert(Connection connection, List<ByteReader> rows) throws SQLException {
        run(connection, insertion(), decode(rows), range(fields.size()), range(rows.size()));
    }

    /** Adds or replaces rows, no two of which have the same key. */
    void upsert(Connection connection, List<ByteReader> rows) throws SQLException {
        List<Column> columns = decode(rows);
        // To an index no null equals another, so those rows would not be replaced. Nor would a row with no key.
        List<Integer> unindexed = IntStream.range(0, rows.size())
                .filter(row -> keys.isEmpty() || keysWithValues(columns, row).size() < keys.size())
                .boxed()
                .toList();
        delete(connection, columns, unindexed);
        run(connection, insertion() + onConflict(), columns, range(fields.size()), range(rows.size()));
    }

    void delete(Connection connection, List<ByteReader> rows) throws SQLException {
        delete(connection, decode(rows), range(rows.size()));
    }

    /** Rows go by which of their keys are null, since only {@code =} and {@code IS NULL} can use the index. */
    private void delete(Connection connection, List<Column> columns, List<Integer> rows) throws SQLException {
        Map<List<Integer>, List<Integer>> byKeysWithValues = new LinkedHashMap<>();
        for (int row : rows) {
            byKeysWithValues
                    .computeIfAbsent(keysWithValues(columns, row), any -> new ArrayList<>())
                    .add(row);
        }
        for (Map.Entry<List<Integer>, List<Integer>> group : byKeysWithValues.entrySet()) {
            StringBuilder sql = new StringBuilder("DELETE FROM " + name.sql() + " WHERE true");
            List<Integer> parameters = new ArrayList<>();
            for (int key : keys) {
                sql.append(" AND ").append(indexed(key));
                if (group.getKey().contains(key)) {
                    String value = dialect.indexed("?", type(key));
                    sql.append(" = ").append(value);
                    value.chars().filter(c -> c == '?').forEach(c -> parameters.add(key));
                } else {
                    sql.append(" IS NULL");
                }
            }
            run(connection, sql.toString(), columns, parameters, group.getValue());
        }
    }

    private List<Integer> keysWithValues(List<Column> columns, int row) {
        for (int key : keys) {
            if (columns.get(key).isNull(row)) {
                return keys.stream().filter(k -> !columns.get(k).isNull(row)).toList();
            }
        }
        return keys;
    }

    /** Runs a statement once for each of these rows. The parameters are numbers of columns. */
    private void run(
            Connection connection, String sql, List<Column> columns, List<Integer> parameters, List<Integer> rows)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int row : rows) {
                for (int i = 0; i < parameters.size(); i++) {
                    int column = parameters.get(i);
                    String caveat = dialect.bind(
                            statement, i + 1, type(column), keys.contains(column), columns.get(column), row);
                    if (caveat != null && !altered.get(column)) {
                        altered.set(column);
                        notices.accept(
                                "the column " + Hints.quote(fields.get(column).name()) + " of " + this + " " + caveat);
                    }
                }
                statement.addBatch();
            }
            statement.executeBatch();
        }
    }

    private String insertion() {
        // Without the alias, a table named "excluded" could not be upserted.
        return "INSERT INTO " + name.sql() + " AS t VALUES (?" + ", ?".repeat(fields.size() - 1) + ")";
    }

    private String onConflict() {
        if (keys.isEmpty()) {
            return "";
        }
        String assignments = IntStream.range(0, fields.size())
                .filter(column -> !keys.contains(column))
                .mapToObj(column -> quote(fields.get(column).name()))
                .map(column -> column + " = excluded." + column)
                .collect(joining(", "));
        return " ON CONFLICT (" + indexedKeys() + ") DO "
                + (assignments.isEmpty() ? "NOTHING" : "UPDATE SET " + assignments);
    }

    private String indexedKeys() {
        return keys.stream().map(this::indexed).collect(joining(", "));
    }

    private String indexed(int key) {
        return dialect.indexed(quote(fields.get(key).name()), type(key));
    }

    private Type type(int column) {
        return fields.get(column).type();
    }

    private List<Column> decode(List<ByteReader> rows) {
        BinaryRows decoder = new BinaryRows(fields);
        rows.forEach(decoder::gather);
        return decoder.takeColumns();
    }

    private static List<Integer> range(int size) {
        return IntStream.range(0, size).boxed().toList();
    }

    @Override
    public String toString() {
        return "the table " + Hints.quote((name.schema() == null ? "" : name.schema() + ".") + name.name());
    }
}
