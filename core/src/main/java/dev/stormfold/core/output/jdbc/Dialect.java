package dev.stormfold.core.output.jdbc;

import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.Type;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** One database's address, and what its kind does in a way of its own. */
sealed interface Dialect permits Sqlite, Postgresql {
    /** A connection for writing, which gives up on an answer after this many seconds. */
    Connection connect(int patience) throws SQLException;

    /** A connection that fails within seconds, and leaves no trace unless it commits. */
    Connection connectToCheck() throws SQLException;

    /** Whether the latest connection leads to something that is no longer at the address. */
    boolean hasMoved();

    /** Whether another user holds a lock. */
    boolean isLock(SQLException failure);

    /** Whether the same transaction may succeed later. */
    boolean passes(SQLException failure);

    /** One line with no secret in it. The exception itself may have one, so it must not become a cause. */
    String reason(SQLException failure);

    /** Makes the transaction that has just begun the only one of ours on this table. */
    void lock(Connection connection, TableName table) throws SQLException;

    /** Readies the place of a table that is about to be made. */
    void makeRoom(Connection connection, TableName table) throws SQLException;

    /** The table that a job means by this name. */
    TableName table(String name);

    /** As much of a name as the database keeps. */
    String shorten(String name);

    /** Names that are equal in this form are the same to the database. */
    String identity(String name);

    /** Text that has the names of the table's constraints in it, or null if there is no such table or view. */
    @Nullable
    String constraints(Connection connection, TableName table) throws SQLException;

    String sqlType(Type type, boolean isKey);

    /** The statement that makes a unique index, under a name that is free. */
    String uniqueIndex(TableName table, String keys);

    /** What the unique index holds for a key, given as SQL. */
    String indexed(String key, Type type);

    /** Returns what the user should know of the value's column, if the database cannot hold the value as it is. */
    @Nullable
    String bind(PreparedStatement statement, int parameter, Type type, boolean isKey, Column column, int row)
            throws SQLException;
}
