package dev.stormfold.core.output.jdbc;

import static dev.stormfold.core.output.History.encode;
import static dev.stormfold.core.output.History.field;
import static dev.stormfold.core.output.History.open;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.Place;
import dev.stormfold.core.Secret;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.output.Change;
import dev.stormfold.core.output.ChangeSink;
import dev.stormfold.core.output.History;
import dev.stormfold.core.output.RowSink;
import dev.stormfold.core.output.Schema;
import dev.stormfold.core.run.Run;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqliteTest {
    private static final Schema TOTALS = History.schema("w");

    @TempDir
    Path directory;

    private final Run run = Run.detached();

    @AfterEach
    void closeRun() {
        run.close();
    }

    @Test
    void theTableHoldsTheResultThroughRepeatsAndStaleCopies() {
        for (int seed = 0; seed < 25; seed++) {
            History history = new History(seed * 7919L);
            // Each history is a new writer of the same table.
            Schema schema = History.schema("writer " + seed);

            history.play(
                    () -> database(null).changes(schema, run),
                    refresh -> assertThat(query("SELECT * FROM totals"))
                            .containsExactlyInAnyOrderElementsOf(history.after(refresh).stream()
                                    .map(row ->
                                            Arrays.<Object>asList(row.start().toString(), row.key(), (int) row.total()))
                                    .toList()));
        }
    }

    @Test
    void namesAndValuesArrive() {
        List<Field> columns = List.of(
                field("select", Type.TEXT),
                field("মোট \"টাকা\"?", Type.NUMBER),
                field("a.b", Type.BOOLEAN),
                field("day", Type.DATE),
                field("list", Type.listOf(Type.TEXT)));
        List<String> numbers =
                List.of("9223372036854775807", "9223372036854775808", "0.1", "2.50", "1e3", "0." + "3".repeat(34));
        List<List<?>> rows = new ArrayList<>();
        for (String number : numbers) {
            rows.add(
                    List.of("00" + rows.size(), new BigDecimal(number), true, LocalDate.of(2025, 3, 30), List.of("x")));
        }

        replace("it's; \"a\".table", new Schema("job", columns, List.of(0), true, null, "w"), rows);

        List<List<Object>> found = query("SELECT * FROM \"it's; \"\"a\"\".table\" ORDER BY 1");
        assertThat(found.get(0)).containsExactly("000", Long.MAX_VALUE, 1, "2025-03-30", "[\"x\"]");
        assertThat(found.stream().map(row -> row.get(1)))
                .containsExactly(Long.MAX_VALUE, 0x1p63, 0.1, 2.5, 1000, 1.0 / 3);
    }

    @Test
    void longNumbersSortAndCompareAsNumbersAndTheUserIsToldOnce() {
        List<String> notices = new ArrayList<>();
        run.onNotice(notices::add);
        List<Field> columns = List.of(field("k", Type.TEXT), field("mean", Type.NUMBER), field("n", Type.NUMBER));
        List<List<?>> rows = List.of(
                List.of("a", new BigDecimal("3." + "3".repeat(33)), new BigDecimal("0.25")),
                List.of("b", new BigDecimal("200"), BigDecimal.ONE),
                List.of("c", new BigDecimal("-10." + "6".repeat(32)), BigDecimal.ONE),
                List.of("d", new BigDecimal("1e30"), BigDecimal.ONE));

        replace("t", new Schema("job", columns, List.of(0), true, null, "w"), rows);

        assertThat(query("SELECT k FROM t ORDER BY mean")).flatMap(row -> row).containsExactly("c", "a", "b", "d");
        assertThat(query("SELECT k FROM t WHERE mean > 100"))
                .flatMap(row -> row)
                .containsExactly("b", "d");
        assertThat(query("SELECT k FROM t WHERE mean < '0'"))
                .flatMap(row -> row)
                .containsExactly("c");
        assertThat(notices).singleElement().asString().startsWith("the column \"mean\" of the table \"t\" is rounded");
    }

    @Test
    void longKeysStayDistinct() {
        List<String> notices = new ArrayList<>();
        run.onNotice(notices::add);
        List<String> ids = List.of("100000000000000000001", "100000000000000000002");

        replace(
                "t",
                new Schema("job", List.of(field("id", Type.NUMBER)), List.of(0), true, null, "w"),
                ids.stream().<List<?>>map(id -> List.of(new BigDecimal(id))).toList());

        assertThat(query("SELECT id FROM t ORDER BY id")).flatMap(row -> row).isEqualTo(ids);
        assertThat(notices).singleElement().asString().contains("stored as text");
    }

    @Test
    void aBoundedResultReplacesTheLastWhileAReaderKeepsItsView() throws SQLException {
        replace(null, TOTALS, totals(3));
        try (Connection reader = connect();
                Statement statement = reader.createStatement()) {
            reader.setAutoCommit(false);
            assertThat(statement.executeQuery("SELECT count(*) FROM totals").getInt(1))
                    .isEqualTo(3);

            replace(null, TOTALS, totals(20_000));

            assertThat(statement.executeQuery("SELECT count(*) FROM totals").getInt(1))
                    .isEqualTo(3);
        }
        assertThat(query("SELECT count(DISTINCT key), sum(total) FROM totals"))
                .containsExactly(List.of(20_000, 199_990_000));
    }

    @Test
    void aJobWithNoKeyHasOneRow() {
        List<Field> columns = List.of(field("count", Type.NUMBER));
        ChangeSink sink = database(null).changes(new Schema("one", columns, List.of(), true, null, "w"), run);
        for (int count = 1; count <= 2; count++) {
            byte[] row = encode(columns, List.of(BigDecimal.valueOf(count)));
            sink.take(count, List.of(new Change(new byte[0], new byte[0], row, false, true, false)));
            sink.publish(false);
        }
        assertThat(query("SELECT * FROM one")).containsExactly(List.of(2));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CREATE TABLE totals AS SELECT 1 AS start, 2 AS key, 3 AS total | Stormfold did not make it
            CREATE TABLE TOTALS AS SELECT 1 AS id, 2 AS name               | it has the columns id, name, and the job has start, key, total
            CREATE VIEW totals AS SELECT 1 AS start, 2 AS key, 3 AS total  | Stormfold did not make it
            """)
    void aStrangersTableIsLeftAlone(String sql, String complaint) {
        query(sql);

        assertThatThrownBy(() -> database(null).check(TOTALS, true)).hasMessageContaining(complaint);
        assertThatThrownBy(() -> replace(null, TOTALS, List.of())).hasMessageContaining(complaint);
        assertThat(query("SELECT * FROM totals")).hasSize(1);
    }

    @Test
    void aTableMadeForOtherKeysIsRefused() {
        replace(null, TOTALS, totals(1));

        assertThatThrownBy(() ->
                        database(null).check(new Schema("totals", History.COLUMNS, List.of(1), true, null, "w"), true))
                .hasMessageContaining("other types or keys");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DROP TABLE totals                               | it is gone
            DELETE FROM totals                              | its rows have been deleted
            DROP TABLE stormfold_positions                  | its row in stormfold_positions is gone
            UPDATE stormfold_positions SET position = 1     | rolled back to refresh 1 from 2
            UPDATE stormfold_positions SET writer = 'other' | another run has written it
            UPDATE stormfold_positions SET position = 3     | holds changes that the job's state does not
            """)
    void whatWasLostIsAnErrorUntilAFreshStart(String sql, String complaint) {
        Schema schema = new Schema("totals", History.COLUMNS, List.of(0, 1), true, null, "w");
        ChangeSink sink = database(null).changes(schema, run);
        sink.take(1, List.of(open("a", 1)));
        sink.take(2, List.of(open("b", 2)));
        sink.publish(true);
        query(sql);

        ChangeSink resumed = database(null).changes(schema, run);
        resumed.restore(sink.save());
        resumed.take(3, List.of(open("c", 3)));
        assertThatThrownBy(() -> resumed.publish(false)).hasMessageContainingAll(complaint, "--fresh");

        ChangeSink fresh = database(null).changes(History.schema("new"), run);
        fresh.take(1, List.of(open("d", 4)));
        fresh.publish(true);
        assertThat(query("SELECT key FROM totals")).containsExactly(List.of("d"));
    }

    @Test
    void aRunWithNewStateSaysOnceThatItEmptiedTheTable() {
        List<String> notices = new ArrayList<>();
        run.onNotice(notices::add);
        for (String writer : List.of("first", "second")) {
            assertThat(notices).isEmpty();
            ChangeSink sink = database(null).changes(History.schema(writer), run);
            for (int refresh = 1; refresh <= 2; refresh++) {
                sink.take(refresh, List.of(open(writer, refresh)));
                sink.publish(false);
            }
        }

        assertThat(query("SELECT key FROM totals")).containsExactly(List.of("second"));
        assertThat(notices).singleElement().asString().startsWith("emptied the table \"totals\"");
    }

    @Test
    void aFileDeletedUnderTheJobIsAnError() throws IOException {
        ChangeSink sink = database(null).changes(TOTALS, run);
        sink.take(1, List.of(open("a", 1)));
        sink.publish(false);
        Files.delete(directory.resolve("my results.db"));

        sink.take(2, List.of(open("b", 1)));

        assertThatThrownBy(() -> sink.publish(false)).hasMessageContaining("it is gone");
    }

    @Test
    void aLockIsWaitedForWithOneLineEachWay() throws SQLException {
        List<String> notices = new ArrayList<>();
        run.onNotice(notices::add);
        ChangeSink sink = database(null).changes(TOTALS, run);
        sink.publish(false);
        try (Connection other = connect();
                Statement statement = other.createStatement()) {
            statement.execute("BEGIN IMMEDIATE");
            sink.take(1, List.of());
            assertThat(sink.publish(false)).as("an empty refresh needs no lock").isTrue();
            sink.take(2, List.of(open("a", 1)));
            assertThat(List.of(sink.publish(false), sink.publish(false))).containsOnly(false);
        }
        assertThat(List.of(sink.publish(false), sink.publish(false))).containsExactly(false, true);

        assertThat(query("SELECT key FROM totals")).containsExactly(List.of("a"));
        assertThat(notices)
                .containsExactly(
                        "jdbc:sqlite:my results.db is locked (database is locked); the job waits, and nothing is lost",
                        "jdbc:sqlite:my results.db is back");
    }

    @Test
    void anyOtherErrorFailsTheJobAndChangesNothing() {
        ChangeSink sink = database(null).changes(TOTALS, run);
        sink.publish(false);
        query("CREATE TRIGGER t BEFORE INSERT ON totals WHEN new.key = 'b' BEGIN SELECT raise(ABORT, 'no b'); END");
        sink.take(1, List.of(open("a", 1), open("b", 1)));

        assertThatThrownBy(() -> sink.publish(false)).hasMessage("cannot write to jdbc:sqlite:my results.db: no b");
        assertThat(query("SELECT * FROM totals")).isEmpty();
    }

    @Test
    void aCheckWritesNothing() {
        database(null).check(TOTALS, true);
        assertThat(directory).isEmptyDirectory();

        query("CREATE TABLE other (a)");
        database(null).check(TOTALS, true);
        assertThat(query("SELECT name FROM sqlite_master")).containsExactly(List.of("other"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:sqlite::memory:                             | must be a file
            jdbc:sqlite:missing/a.db                         | no such directory
            jdbc:sqlite:text.db?password=hunter2             | not a database
            jdbc:mysql://me:hunter2@127.0.0.1/db             | Use jdbc:sqlite:FILE or
            jdbc:postgresql://me:hunter2@127.0.0.1/db        | cannot read the URL
            jdbc:postgresql://127.0.0.1/db;password=hunter2  | cannot read the URL
            jdbc:postgresql://127.0.0.1/db?password=hunter2% | cannot read the URL
            """)
    void aBadAddressIsRefusedWithoutItsPassword(String url, String complaint) throws IOException {
        Files.writeString(directory.resolve("text.db"), "plain text, ".repeat(100));
        Database database = new Database(Secret.of(url), null, null, null, directory, Place.NOWHERE);

        assertThatThrownBy(() -> database.check(TOTALS, false))
                .hasMessageContaining(complaint)
                .hasMessageNotContaining("hunter2");
        assertThat(database.describe() + database).doesNotContain("hunter2");
    }

    @Test
    void rowsWithoutTheirKeysOrWithTwinNamesAreRefused() {
        Schema unkeyed = new Schema("job", History.COLUMNS, List.of(), false, null, "w");
        Schema twins =
                new Schema("job", List.of(field("a", Type.TEXT), field("A", Type.TEXT)), List.of(0), true, null, "w");

        assertThatThrownBy(() -> database(null).check(unkeyed, true))
                .hasMessageContaining("leave out part of their key");
        assertThatThrownBy(() -> database(null).check(twins, false)).hasMessageContaining("\"a\" and \"A\" apart");
    }

    private static List<List<?>> totals(int count) {
        return IntStream.range(0, count)
                .<List<?>>mapToObj(i -> new History.Row(History.START, "k" + i, i, false).values())
                .toList();
    }

    private void replace(String table, Schema schema, List<List<?>> rows) {
        RowSink sink = RowSink.openBinary(database(table), schema, run);
        for (List<?> row : rows) {
            byte[] bytes = encode(schema.columns(), row);
            sink.write(bytes, 0, bytes.length);
        }
        sink.complete();
        assertThat(sink.publish()).isTrue();
    }

    private Database database(String table) {
        return new Database(Secret.of("jdbc:sqlite:my results.db"), null, null, table, directory, Place.NOWHERE);
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + directory.resolve("my results.db"));
    }

    private List<List<Object>> query(String sql) {
        List<List<Object>> rows = new ArrayList<>();
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                for (ResultSet found = statement.getResultSet(); found.next(); ) {
                    List<Object> row = new ArrayList<>();
                    for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                        row.add(found.getObject(i));
                    }
                    rows.add(row);
                }
            }
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
        return rows;
    }
}
