package dev.stormfold.core.output.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The row that says how far a following job has written its table. One small table beside them holds those of all jobs. */
final class Positions {
    static final String TABLE = "stormfold_positions";

    /**
     * @param refresh the last one with changes that the table has taken, or 0
     * @param digest of that refresh's changes
     * @param filled whether the table had any rows after it
     */
    record Position(String writer, long refresh, long digest, boolean filled) {}

    private final Dialect dialect;
    private final TableName table;
    private final String of;

    Positions(Dialect dialect, TableName result) {
        this.dialect = dialect;
        table = new TableName(result.schema(), TABLE);
        of = dialect.identity(result.name());
    }

    @Nullable
    Position read(Connection connection) throws SQLException {
        if (!exists(connection)) {
            return null;
        }
        List<String> row = Sql.firstRow(
                connection,
                "SELECT writer, \"position\", digest, filled FROM " + table.sql() + " WHERE table_name = ?",
                of);
        return row.isEmpty()
                ? null
                : new Position(
                        row.get(0),
                        Long.parseLong(row.get(1)),
                        Long.parseLong(row.get(2)),
                        row.get(3).equals("1"));
    }

    /** Gives the table to a writer that has written nothing yet. */
    Position start(Connection connection, String writer) throws SQLException {
        if (!exists(connection)) {
            dialect.makeRoom(connection, table);
            Sql.run(
                    connection,
                    "CREATE TABLE IF NOT EXISTS " + table.sql() + " (table_name text PRIMARY KEY, writer text NOT NULL,"
                            + " \"position\" bigint NOT NULL, digest bigint NOT NULL, filled integer NOT NULL)");
        }
        remove(connection);
        Sql.run(connection, "INSERT INTO " + table.sql() + " VALUES (?, ?, 0, 0, 0)", of, writer);
        return new Position(writer, 0, 0, false);
    }

    /** Returns false if the position is no longer the one that was read. */
    boolean advance(Connection connection, Position from, Position to) throws SQLException {
        String sql = "UPDATE " + table.sql() + " SET \"position\" = ?, digest = ?, filled = ?"
                + " WHERE table_name = ? AND writer = ? AND \"position\" = ?";
        return Sql.run(
                        connection,
                        sql,
                        to.refresh(),
                        to.digest(),
                        to.filled() ? 1 : 0,
                        of,
                        from.writer(),
                        from.refresh())
                == 1;
    }

    void remove(Connection connection) throws SQLException {
        if (exists(connection)) {
            Sql.run(connection, "DELETE FROM " + table.sql() + " WHERE table_name = ?", of);
        }
    }

    private boolean exists(Connection connection) throws SQLException {
        return dialect.constraints(connection, table) != null;
    }
}
