package dev.stormfold.core.output;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.output.ResultPage.Cursor;
import dev.stormfold.core.run.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Redraws the open rows at the bottom of a terminal. Closed rows are printed above them, once and in full. */
final class LiveTableSink extends StreamSink {
    /** A blank line, two of the header, one for what is left out, and three for the cursor and the closing summary. */
    private static final int OTHER_LINES = 7;

    private final Schema schema;
    private final Screen screen;
    private final Pace pace;
    private final BinaryRows rows;
    private final Table closedLayout;
    private final int room = Math.max(1, Screen.size("rows", 24) - OTHER_LINES);
    private final int width = Screen.size("columns", 80);
    private List<String> closedHeader = List.of();
    private boolean changed = true;

    LiveTableSink(Schema schema, Run run) {
        super(Audience.of(run, "to stdout"));
        this.schema = schema;
        screen = Screen.of(run);
        pace = new Pace(run);
        rows = new BinaryRows(schema.columns());
        closedLayout = new Table(schema.columns());
    }

    @Override
    void show(List<List<Change>> refreshes, boolean first, boolean stopping) {
        List<String> closed = new ArrayList<>();
        for (List<Change> refresh : refreshes) {
            List<Change> all = Change.closedRows(refresh);
            for (int from = 0; from < all.size(); from += Table.MOST_ROWS) {
                screen.draw(closed, List.of());
                closed = closedLines(all.subList(from, Math.min(from + Table.MOST_ROWS, all.size())));
            }
            changed = true;
        }
        if (changed && pace.start(stopping || !closed.isEmpty())) {
            List<ResultPage> pages = table.inOrder();
            screen.draw(closed, liveLines(pages));
            pace.end(ResultTable.size(pages));
            changed = false;
        }
        if (stopping) {
            screen.leave();
        }
    }

    /** The header comes again whenever a column has had to grow. */
    private List<String> closedLines(List<Change> changes) {
        changes.forEach(change -> rows.gather(new ByteReader(change.row())));
        List<List<String>> cells = closedLayout.measure(rows.takeColumns(), changes.size());
        List<String> lines = new ArrayList<>();
        if (!closedLayout.header().equals(closedHeader)) {
            closedHeader = closedLayout.header();
            lines.addAll(closedHeader);
        }
        cells.forEach(row -> lines.add(closedLayout.line(row)));
        return lines;
    }

    private List<String> liveLines(List<ResultPage> pages) {
        long total = ResultTable.size(pages);
        List<String> lines = new ArrayList<>();
        if (!closedHeader.isEmpty()) {
            if (total == 0) {
                return lines;
            }
            lines.add("");
        }
        long skipped = total <= room || schema.zone() == null ? 0 : Math.min(total - room, beforeLastWindow(pages));
        int shown = (int) Math.min(total, room);
        gather(pages, skipped, shown);
        Table layout = new Table(schema.columns());
        List<List<String>> cells = layout.measure(rows.takeColumns(), shown);
        layout.fit(width);
        lines.addAll(layout.header());
        cells.forEach(row -> lines.add(layout.line(row)));
        if (total > shown) {
            lines.add(leftOut(skipped, total - shown - skipped));
        }
        return lines;
    }

    private static String leftOut(long earlier, long later) {
        if (earlier == 0 || later == 0) {
            return String.format(Locale.ROOT, "… and %,d %s", earlier + later, later == 0 ? "earlier" : "more");
        }
        return String.format(Locale.ROOT, "… and %,d earlier, %,d more", earlier, later);
    }

    /** How many rows belong to windows that start before the latest. Its start leads what rows are sorted by. */
    private static long beforeLastWindow(List<ResultPage> pages) {
        byte[] latest = {};
        for (Cursor row = pages.get(pages.size() - 1).cursor(); row.next(); ) {
            latest = row.toChange().id();
        }
        long before = 0;
        for (ResultPage page : pages) {
            for (Cursor row = page.cursor(); row.next() && row.compareId(latest, 0, Long.BYTES) < 0; ) {
                before++;
            }
        }
        return before;
    }

    private void gather(List<ResultPage> pages, long from, int count) {
        long passed = 0;
        for (ResultPage page : pages) {
            if (passed + page.size() > from) {
                long at = passed;
                for (Cursor row = page.cursor(); rows.size() < count && row.next(); at++) {
                    if (at >= from) {
                        row.gather(rows);
                    }
                }
            }
            passed += page.size();
        }
    }
}
