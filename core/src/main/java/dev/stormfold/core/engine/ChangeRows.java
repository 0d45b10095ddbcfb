package dev.stormfold.core.engine;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.output.Change;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Changes as the rows of a page. The id takes the place of the order, and flags that of the count. */
final class ChangeRows {
    private static final int DELETED = 1;
    private static final int DIFFERS = 2;
    private static final int CLOSED = 4;
    private static final int REPLACES = 8;
    private static final int FORMER = 16;

    private ChangeRows() {}

    /** It {@code replaces} if a row with its id is published, and has not been written as a former row. */
    static void write(Change change, boolean replaces, ByteWriter page) {
        int flags = (change.deleted() ? DELETED : 0)
                | (change.differs() ? DIFFERS : 0)
                | (change.closed() ? CLOSED : 0)
                | (replaces ? REPLACES : 0);
        write(change.id(), flags, change.order(), change.row(), page);
    }

    /** Writes a row as it was published, just before the change to it. */
    static void writeFormer(byte[] id, byte[] row, ByteWriter page) {
        write(id, FORMER, new byte[0], row, page);
    }

    private static void write(byte[] id, int flags, byte[] order, byte[] values, ByteWriter page) {
        ByteWriter row = new ByteWriter(order.length + values.length + 10);
        row.writeSized(order);
        row.write(values);
        PageRows.write(id, 0, id.length, flags, row, page);
    }

    static List<Change> read(byte[] body) {
        List<Change> changes = new ArrayList<>();
        for (PageRows rows = new PageRows(body); rows.next(); ) {
            if (isFormer(rows)) {
                continue;
            }
            ByteReader in = new ByteReader(body, rows.rowStart());
            byte[] order = in.readSized();
            byte[] row = Arrays.copyOfRange(body, in.position(), rows.rowEnd());
            changes.add(new Change(rows.order(), order, row, isDeleted(rows), has(rows, DIFFERS), isClosed(rows)));
        }
        return changes;
    }

    static boolean isDeleted(PageRows row) {
        return has(row, DELETED);
    }

    static boolean isFormer(PageRows row) {
        return has(row, FORMER);
    }

    static boolean isClosed(PageRows row) {
        return has(row, CLOSED);
    }

    static boolean replaces(PageRows row) {
        return has(row, REPLACES);
    }

    private static boolean has(PageRows row, int flag) {
        return (row.note() & flag) != 0;
    }
}
