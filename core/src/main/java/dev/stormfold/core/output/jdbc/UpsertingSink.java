package dev.stormfold.core.output.jdbc;

import dev.stormfold.core.JobException;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.output.Change;
import dev.stormfold.core.output.ChangeSink;
import dev.stormfold.core.output.Schema;
import dev.stormfold.core.output.jdbc.Positions.Position;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/**
 * Applies refreshes to a table, each exactly once. A transaction reads the table's position, applies the refreshes that
 * are past it, and moves it. A refresh that changes no row never reaches the database, so positions may skip numbers.
 */
final class UpsertingSink implements ChangeSink {
    private record Refresh(long number, long digest, List<Change> changes) {}

    private final SqlTable table;
    private final Positions positions;
    private final Link link;
    private final Schema schema;
    private final String database;
    private final Consumer<String> notices;
    private final List<Refresh> waiting = new ArrayList<>();
    /** The last refresh that the table is known to have. */
    private Refresh published = new Refresh(0, 0, List.of());

    private long taken;
    private boolean verified;
    /** Whether the transaction in hand deletes the rows of another run. */
    private boolean empties;

    UpsertingSink(SqlTable table, Link link, Schema schema, String database, Consumer<String> notices) {
        this.notices = notices;
        this.table = table;
        this.link = link;
        this.schema = schema;
        this.database = database;
        positions = table.positions();
    }

    @Override
    public void take(long refresh, List<Change> changes) {
        taken = refresh;
        List<Change> real = changes.stream().filter(Change::differs).toList();
        if (!real.isEmpty()) {
            waiting.add(new Refresh(refresh, digest(real), real));
        }
    }

    /** A sum, so that the order of the changes does not count. */
    private static long digest(List<Change> changes) {
        CRC32C checksum = new CRC32C();
        long sum = 0;
        for (Change change : changes) {
            checksum.reset();
            checksum.update(change.row());
            sum += checksum.getValue();
        }
        return sum;
    }

    @Override
    public boolean publish(boolean stopping) {
        if (!verified || !waiting.isEmpty()) {
            if (!link.commit(this::catchUp)) {
                return false;
            }
            if (empties) {
                notices.accept("emptied " + table + " of an earlier run's rows, since this run has new state");
            }
            verified = true;
            wasPublished();
        }
        if (stopping) {
            link.close();
        }
        return true;
    }

    private boolean catchUp(Connection connection) throws SQLException {
        empties = false;
        table.lock(connection);
        Position position = position(connection);
        List<Refresh> missing = waiting.stream()
                .filter(refresh -> refresh.number() > position.refresh())
                .toList();
        if (missing.isEmpty()) {
            return true;
        }
        apply(connection, missing);
        Refresh last = missing.get(missing.size() - 1);
        return positions.advance(
                connection,
                position,
                new Position(schema.writer(), last.number(), last.digest(), table.hasRows(connection)));
    }

    /** Where the table stands. It is started afresh only if all that was ever taken is still here to fill it. */
    private Position position(Connection connection) throws SQLException {
        boolean exists = table.exists(connection);
        Position position = positions.read(connection);
        if (!exists || position == null || !position.writer().equals(schema.writer())) {
            if (published.number() > 0) {
                throw lost(
                        !exists
                                ? "it is gone"
                                : position == null
                                        ? "its row in " + Positions.TABLE + " is gone"
                                        : "another run has written it since");
            }
            empties = exists && table.hasRows(connection);
            table.reset(connection);
            return positions.start(connection, schema.writer());
        }
        if (position.refresh() < published.number()) {
            throw lost("it has been rolled back to refresh " + position.refresh() + " from " + published.number());
        }
        // A position past all that was taken means that this copy is stale, and it writes nothing.
        if (position.refresh() <= taken
                && !isAt(position, published)
                && waiting.stream().noneMatch(refresh -> isAt(position, refresh))) {
            throw lost("it holds changes that the job's state does not, as if that were an old copy");
        }
        // Old windows are their owner's to delete.
        if (schema.zone() == null && position.filled() && !table.hasRows(connection)) {
            throw lost("its rows have been deleted");
        }
        return position;
    }

    private static boolean isAt(Position position, Refresh refresh) {
        return position.refresh() == refresh.number() && position.digest() == refresh.digest();
    }

    private JobException lost(String why) {
        return JobException.failed("cannot go on writing " + table + " in " + database + ": " + why
                + "\nStart again with --fresh, which fills it anew.");
    }

    /** Only the last change of each id is applied. In the order of ids they also walk the index, and do not jump. */
    private void apply(Connection connection, List<Refresh> refreshes) throws SQLException {
        List<Change> changes = new ArrayList<>();
        refreshes.forEach(refresh -> changes.addAll(refresh.changes()));
        changes.sort(Comparator.comparing(Change::id, Arrays::compareUnsigned));
        List<ByteReader> deleted = new ArrayList<>();
        List<ByteReader> upserted = new ArrayList<>();
        for (int i = 0; i < changes.size(); i++) {
            Change change = changes.get(i);
            if (i + 1 == changes.size()
                    || !Arrays.equals(change.id(), changes.get(i + 1).id())) {
                (change.deleted() ? deleted : upserted).add(new ByteReader(change.row()));
            }
        }
        for (int from = 0; from < deleted.size(); from += SqlTable.BATCH_ROWS) {
            table.delete(connection, batch(deleted, from));
        }
        for (int from = 0; from < upserted.size(); from += SqlTable.BATCH_ROWS) {
            table.upsert(connection, batch(upserted, from));
        }
    }

    private static List<ByteReader> batch(List<ByteReader> rows, int from) {
        return rows.subList(from, Math.min(from + SqlTable.BATCH_ROWS, rows.size()));
    }

    @Override
    public void wasPublished() {
        if (!waiting.isEmpty()) {
            Refresh last = waiting.get(waiting.size() - 1);
            published = new Refresh(last.number(), last.digest(), List.of());
            waiting.clear();
        }
    }

    @Override
    public List<byte[]> save() {
        ByteWriter out = new ByteWriter();
        out.writeCount(published.number());
        out.writeCount(published.digest());
        out.writeCount(taken);
        return List.of(out.toArray());
    }

    @Override
    public void restore(List<byte[]> saved) {
        if (!saved.isEmpty()) {
            ByteReader in = new ByteReader(saved.get(0));
            published = new Refresh(in.readCount(), in.readCount(), List.of());
            taken = in.readCount();
        }
    }
}
