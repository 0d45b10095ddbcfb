package dev.stormfold.core.output.jdbc;

import dev.stormfold.core.JobException;
import dev.stormfold.core.run.Run;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Runs transactions over a connection that may break, and tells the user once when it does and once when it is back. */
final class Link {
    /** Callers ask about once a second, so this is about the longest wait between tries. */
    private static final int MOST_TURNS = 8;

    private static final int PATIENCE_SECONDS = 30;
    private static final int MOST_PATIENCE_SECONDS = 600;

    /** The statements of a transaction. False rolls it back. */
    interface Work {
        boolean run(Connection connection) throws SQLException;
    }

    private final Dialect dialect;
    private final String name;
    private final Run run;
    private volatile @Nullable Connection connection;
    private boolean away;
    private int turns = 1;
    private int turnsLeft;
    private int patience = PATIENCE_SECONDS;

    Link(Dialect dialect, String name, Run run) {
        this.dialect = dialect;
        this.name = name;
        this.run = run;
        run.onClose(this::close);
    }

    /** Returns whether the work was committed. If not, it is to be offered again. */
    boolean commit(Work work) {
        if (--turnsLeft > 0) {
            return false;
        }
        boolean committed = false;
        try {
            Connection open = open();
            open.setAutoCommit(false);
            if (!work.run(open) || run.isOver()) {
                return false;
            }
            // This commits. After commit(), SQLite's driver would begin again at once, and so keep its lock.
            open.setAutoCommit(true);
            committed = true;
        } catch (SQLException e) {
            backOff(e);
            return false;
        } finally {
            if (!committed) {
                close();
            }
        }
        if (away) {
            run.notice(name + " is back");
        }
        away = false;
        turns = 1;
        return true;
    }

    private Connection open() throws SQLException {
        if (dialect.hasMoved()) {
            close();
        }
        Connection open = connection;
        if (open == null) {
            open = dialect.connect(patience);
            connection = open;
        }
        return open;
    }

    private void backOff(SQLException failure) {
        if (!dialect.passes(failure)) {
            throw JobException.failed("cannot write to " + name + ": " + dialect.reason(failure));
        }
        if (!away && !run.isOver()) {
            run.notice(name + (dialect.isLock(failure) ? " is locked" : " has gone away") + " ("
                    + dialect.reason(failure) + "); the job waits, and nothing is lost");
        }
        // A statement that is only slow, such as emptying a huge table, must get through in the end.
        if (failure.getCause() instanceof SocketTimeoutException && connection != null) {
            patience = Math.min(2 * patience, MOST_PATIENCE_SECONDS);
        }
        away = true;
        turnsLeft = turns;
        turns = Math.min(2 * turns, MOST_TURNS);
    }

    /** Rolls back what is not committed. Any thread may call this. */
    void close() {
        Connection open = connection;
        connection = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (SQLException e) {
            // It is broken already, and the database rolls back by itself.
        }
    }
}
