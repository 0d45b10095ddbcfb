package dev.stormfold.integration.sinks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.stormfold.config.JobFile;
import dev.stormfold.config.Overrides;
import dev.stormfold.core.Place;
import dev.stormfold.core.Secret;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.column.Values;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.output.Change;
import dev.stormfold.core.output.ChangeSink;
import dev.stormfold.core.output.RowSink;
import dev.stormfold.core.output.Schema;
import dev.stormfold.core.output.jdbc.Database;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Summary;
import dev.stormfold.dev.Postgres;
import dev.stormfold.local.LocalRunner;
import dev.stormfold.local.host.Host;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresTest {
    private static final List<Field> COLUMNS =
            List.of(field("key", Type.TEXT), field("n", Type.NUMBER), field("total", Type.NUMBER));

    private static Postgres server;

    private final Run run = Run.detached();
    private final List<String> notices = new CopyOnWriteArrayList<>();

    @BeforeEach
    void startServer() {
        assumeTrue(Postgres.isInstalled(), Postgres.MISSING);
        if (server == null) {
            server = Postgres.start();
        }
        server.resume();
        run.onNotice(notices::add);
    }

    @AfterEach
    void closeRun() {
        run.close();
    }

    @AfterAll
    static void stopServer() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void twoCopiesAtOnceLeaveWhatAMapHolds() {
        Random random = new Random(1);
        // It does not compress, so no index could hold it.
        String longKey = new BigInteger(40_000, random).toString(36);
        List<String> keys = Arrays.asList(null, "", "007", "7", "চা", "it's ?", longKey, longKey + "\\x");
        Map<List<Object>, List<Object>> expected = new HashMap<>();
        List<List<Change>> refreshes = new ArrayList<>();
        for (int refresh = 0; refresh < 60; refresh++) {
            Map<List<Object>, Change> changes = new HashMap<>();
            for (int edits = random.nextInt(12); edits > 0; edits--) {
                String key = keys.get(random.nextInt(keys.size()));
                BigDecimal n = random.nextInt(3) == 0 ? null : BigDecimal.valueOf(random.nextInt(2));
                BigDecimal total = random.nextInt(3) == 0 ? null : BigDecimal.valueOf(random.nextInt(1000));
                changes.put(Arrays.asList(key, n), change(key, n, total));
                expected.compute(
                        Arrays.asList(key, n), (id, old) -> total == null ? null : Arrays.asList(key, n, total));
            }
            refreshes.add(List.copyOf(changes.values()));
        }

        CompletableFuture<Void> twin = CompletableFuture.runAsync(() -> play(refreshes, 3));
        play(refreshes, 1);
        twin.join();

        assertThat(query("SELECT * FROM excluded")).containsExactlyInAnyOrderElementsOf(expected.values());
    }

    private void play(List<List<Change>> refreshes, int perTransaction) {
        ChangeSink sink = database(null).changes(schema("excluded"), run);
        for (int number = 1; number <= refreshes.size(); number++) {
            sink.take(number, refreshes.get(number - 1));
            if (number % perTransaction == 0) {
                publish(sink);
            }
        }
    }

    @Test
    void namesAndValuesArriveExactly() {
        String table = "\"ফলাফল\" $1 ?".repeat(5);
        String column = "মোট".repeat(10);
        List<Field> columns = List.of(
                field("select", Type.TEXT),
                field(column, Type.NUMBER),
                field("Yes", Type.BOOLEAN),
                field("day", Type.DATE),
                field("at", Type.TIMESTAMP),
                field("list", Type.listOf(Type.TEXT)));
        Schema schema = new Schema("job", columns, List.of(0), true, null, "w");
        BigDecimal number = new BigDecimal("-123456789012345678901234567890." + "3".repeat(34));
        Instant time = Instant.parse("2025-03-30T01:02:03.000004Z");
        List<List<?>> rows = List.of(
                List.of("a\0", number, true, LocalDate.of(1500, 3, 1), time, List.of("x\0")),
                Arrays.asList("a␀0", null, null, null, null, null));

        for (int again = 0; again < 2; again++) {
            database("New Schema." + table).check(schema, false);
            replace("New Schema." + table, schema, rows);
        }

        assertThat(query(
                        "SELECT \"select\", \"" + column + "\", \"Yes\", day::text, (at AT TIME ZONE 'UTC')::text, list"
                                + " FROM \"New Schema\".\"" + table.replace("\"", "\"\"") + "\" ORDER BY 2"))
                .containsExactly(
                        List.of("a␀0", number, true, "1500-03-01", "2025-03-30 01:02:03.000004", "[\"x\\u0000\"]"),
                        Arrays.asList("a␀␀0", null, null, null, null, null));
        assertThatThrownBy(() -> database("New Schema." + table + "2").check(schema, false))
                .hasMessageContaining("Name another table");
    }

    @Test
    void aRefreshMayFillManyBatches() {
        ChangeSink sink = database(null).changes(schema("many"), run);
        sink.take(
                1,
                IntStream.range(0, 30_000)
                        .mapToObj(i -> change("k" + i, null, BigDecimal.ONE))
                        .toList());
        publish(sink);
        sink.take(
                2,
                IntStream.range(0, 30_000)
                        .mapToObj(i -> change("k" + i, null, i % 3 == 0 ? BigDecimal.TEN : null))
                        .toList());
        publish(sink);

        assertThat(query("SELECT count(*), sum(total) FROM many"))
                .containsExactly(List.of(10_000L, new BigDecimal(100_000)));
    }

    @Test
    void aCrashOfTheServerLosesNothing() {
        ChangeSink sink = database(null).changes(schema("crash"), run);
        sink.take(1, List.of(change("a", null, BigDecimal.ONE)));
        publish(sink);
        RowSink bounded = database(null).rows(schema("bounded"), run);
        bounded.complete();

        server.stop();
        sink.take(2, List.of(change("b", null, BigDecimal.ONE)));
        for (int turn = 0; turn < 5; turn++) {
            assertThat(sink.publish(false)).isFalse();
        }
        assertThat(notices).singleElement().asString().contains(server.url() + " has gone away");
        assertThat(bounded.publish()).isFalse();
        assertThatThrownBy(() -> database(null).check(schema("crash"), true)).hasMessageContaining("refused");
        server.resume();
        notices.clear();
        publish(sink);

        assertThat(notices).containsExactly(server.url() + " is back");
        assertThat(query("SELECT key FROM crash ORDER BY 1")).containsExactly(List.of("a"), List.of("b"));
        assertThat(bounded.publish()).isTrue();
        assertThat(query("SELECT * FROM bounded")).isEmpty();
    }

    @Test
    void aJobFileIsFollowedThroughACrashOfTheServerAndAResume(@TempDir Path directory) throws Exception {
        Path input = Files.writeString(directory.resolve("in.csv"), "item,price\n007,1.5\n,2\ngone,1\n");
        Path job = Files.writeString(
                directory.resolve("sales.yaml"), """
                input: in.csv
                follow: true
                state: state
                refresh: 100ms
                map: {key: item}
                reduce: {total: sum(price)}
                having: total > 0
                output: {url: "%s", table: shop.sales, user: %s, password: "%s"}
                """.formatted(server.url(), Postgres.USER, server.password()));
        String rows = "SELECT string_agg(concat(item, '=', total), ' ' ORDER BY item) FROM shop.sales";

        try (Run first = Run.open()) {
            first.onNotice(notices::add);
            CompletableFuture<Summary> running = follow(job, first);
            await(
                    running,
                    () -> !query("SELECT 1 FROM pg_tables WHERE tablename = 'sales'")
                            .isEmpty());
            await(running, () -> query(rows).equals(List.of(List.of("007=1.5 gone=1 =2"))));
            server.stop();
            Files.writeString(input, "007,1\ngone,-1\n", StandardOpenOption.APPEND);
            await(running, () -> !notices.isEmpty());
            Files.writeString(input, ",3\n", StandardOpenOption.APPEND);
            server.resume();
            await(running, () -> query(rows).equals(List.of(List.of("007=2.5 =5"))));
            first.stop();
            assertThat(running.join().read()).isEqualTo(6);
        }
        assertThat(notices).hasSize(2).last().asString().endsWith("is back");

        Files.writeString(input, "007,1\n", StandardOpenOption.APPEND);
        try (Run second = Run.open()) {
            CompletableFuture<Summary> running = follow(job, second);
            await(running, () -> query(rows).equals(List.of(List.of("007=3.5 =5"))));
            second.stop();
            assertThat(running.join().written()).isEqualTo(2);
        }
    }

    private static CompletableFuture<Summary> follow(Path job, Run run) {
        return CompletableFuture.supplyAsync(
                () -> LocalRunner.on(Host.EMBEDDED).execute(JobFile.read(job, Overrides.NONE), run));
    }

    private static void await(CompletableFuture<Summary> running, BooleanSupplier condition)
            throws InterruptedException {
        while (!condition.getAsBoolean()) {
            assertThat(running.getNow(null))
                    .as("the summary of a job that should be running")
                    .isNull();
            Thread.sleep(50);
        }
    }

    @Test
    void aLockedTableIsWaitedFor() throws SQLException {
        ChangeSink sink = database(null).changes(schema("locked"), run);
        publish(sink);
        sink.take(1, List.of(change("a", null, BigDecimal.ONE)));
        try (Connection other = connect();
                Statement statement = other.createStatement()) {
            statement.execute("BEGIN; LOCK TABLE locked");
            assertThat(sink.publish(false)).isFalse();
            database(null).check(schema("locked"), true);
        }
        publish(sink);

        assertThat(notices).hasSize(2).first().asString().contains("is locked");
        assertThat(query("SELECT key FROM locked")).hasSize(1);
    }

    @Test
    void aStrangersTableIsLeftAloneAndALostOneIsAnError() {
        ChangeSink sink = database(null).changes(schema("lost"), run);
        sink.take(1, List.of(change("a", null, BigDecimal.ONE)));
        publish(sink);
        sink.take(2, List.of(change("b", null, BigDecimal.ONE)));

        query("DROP TABLE lost");
        assertThatThrownBy(() -> sink.publish(false)).hasMessageContaining("it is gone");

        query("CREATE TABLE lost AS SELECT 'mine' AS key, 1 AS n, 2 AS total");
        assertThatThrownBy(() -> replace(null, schema("lost"), List.of())).hasMessageContaining("did not make it");
        assertThat(query("SELECT * FROM lost")).hasSize(1);
    }

    @Test
    void aCheckFindsWhatWouldFailAndLeavesNothing() {
        database("trial.t").check(schema("job"), true);
        assertThat(query("SELECT 1 FROM pg_namespace WHERE nspname = 'trial'")).isEmpty();

        Schema reserved = new Schema("job", List.of(field("xmin", Type.NUMBER)), List.of(), true, null, "w");
        assertThatThrownBy(() -> database(null).check(reserved, false)).hasMessageContaining("system column");
    }

    @Test
    void aWrongPasswordIsNotShown() {
        Database wrong = at(server.url() + "?user=" + Postgres.USER + "&password=hunter2");

        assertThatThrownBy(() -> wrong.check(schema("job"), true))
                .hasMessage("cannot use " + server.url() + ": password authentication failed for user \"stormfold\"")
                .hasNoCause();
        assertThatThrownBy(() -> wrong.changes(schema("job"), run).publish(false))
                .hasMessageContaining("authentication failed")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aServerThatNeverAnswersIsAnError() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Database database = at("jdbc:postgresql://127.0.0.1:" + silent.getLocalPort() + "/db");

            assertThatThrownBy(() -> database.check(schema("job"), true)).hasMessageContaining("cannot use");
        }
    }

    /** Back-off counts calls, so there is nothing to wait for between them. */
    private static void publish(ChangeSink sink) {
        assertThat(IntStream.range(0, 20).anyMatch(turn -> sink.publish(false))).isTrue();
    }

    private void replace(String table, Schema schema, List<List<?>> rows) {
        RowSink sink = database(table).rows(schema, run);
        for (List<?> row : rows) {
            byte[] bytes = encode(schema.columns(), row);
            sink.write(bytes, 0, bytes.length);
        }
        sink.complete();
        assertThat(sink.publish()).isTrue();
    }

    /** A deletion, if the total is null. */
    private static Change change(String key, BigDecimal n, BigDecimal total) {
        List<Object> row = Arrays.asList(key, n, total);
        return new Change(
                encode(COLUMNS.subList(0, 2), row), new byte[0], encode(COLUMNS, row), total == null, true, false);
    }

    private static byte[] encode(List<Field> columns, List<?> values) {
        ByteWriter out = new ByteWriter();
        for (int i = 0; i < columns.size(); i++) {
            Values.column(columns.get(i).type(), new Object[] {values.get(i)}).encode(0, out);
        }
        return out.toArray();
    }

    private static Field field(String name, Type type) {
        return new Field(name, type, Place.NOWHERE);
    }

    private static Schema schema(String job) {
        return new Schema(job, COLUMNS, List.of(0, 1), true, null, "w");
    }

    private static Database at(String url) {
        return new Database(Secret.of(url), null, null, null, Path.of(""), Place.NOWHERE);
    }

    private static Database database(String table) {
        return new Database(
                Secret.of(server.url()),
                Secret.of(Postgres.USER),
                Secret.of(server.password()),
                table,
                Path.of(""),
                Place.NOWHERE);
    }

    private static Connection connect() throws SQLException {
        return DriverManager.getConnection(server.url(), Postgres.USER, server.password());
    }

    private static List<List<Object>> query(String sql) {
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
