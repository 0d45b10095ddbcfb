package dev.stormfold.core.output;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.key.KeySort;
import dev.stormfold.core.key.Keys;
import dev.stormfold.core.output.ResultPage.Cursor;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Rows by id, packed into sorted pages with no object for a row. The pages are also its saved form.
 *
 * <p>Edits are only noted at first. When the rows are needed, or the notes grow large, they are merged into the pages
 * that they touch.
 */
final class ResultTable {
    private static final int PAGE_BYTES = 32 << 10;
    private static final int FEW_NOTED_BYTES = 1 << 20;
    private static final byte[] NONE = {};

    private List<ResultPage> pages = new ArrayList<>();
    private long pageBytes;

    // Edit i gives id i the rest of its entry, or removes it if that is empty.
    private Keys editedIds = new Keys(8);
    private Keys edits = new Keys(8);

    /** Takes a refresh. Closed rows leave. */
    void takeOpen(List<Change> changes) {
        for (Change change : changes) {
            if (change.deleted() || change.closed()) {
                remove(change.id());
            } else {
                put(change.id(), change.order(), change.row());
            }
        }
    }

    void put(byte[] id, byte[] order, byte[] row) {
        edits.next().writeSized(order);
        edits.next().writeSized(row);
        note(id);
    }

    /** Adds a row that will not change, at the place where it is shown. */
    void putInOrder(Change change) {
        ByteWriter place = new ByteWriter(change.order().length + change.id().length);
        place.write(change.order());
        place.write(change.id());
        put(place.toArray(), NONE, change.row());
    }

    void remove(byte[] id) {
        note(id);
    }

    private void note(byte[] id) {
        edits.endKey();
        editedIds.add(id, 0, id.length);
        long noted = (long) edits.next().size() + editedIds.next().size() + edits.size();
        if (noted > Math.max(FEW_NOTED_BYTES, pageBytes / 2)) {
            merge();
        }
    }

    /** The rows as they are shown: by their order if they have one, and otherwise by id. */
    List<ResultPage> inOrder() {
        merge();
        if (pages.isEmpty() || !first(pages.get(0)).hasOrder()) {
            return pages;
        }
        ResultTable ranked = new ResultTable();
        for (ResultPage page : pages) {
            for (Cursor row = page.cursor(); row.next(); ) {
                ranked.putInOrder(row.toChange());
            }
        }
        return ranked.inOrder();
    }

    void save(List<byte[]> records) {
        merge();
        ByteWriter count = new ByteWriter();
        count.writeCount(pages.size());
        records.add(count.toArray());
        pages.forEach(page -> records.add(page.bytes()));
    }

    void restore(Iterator<byte[]> records) {
        int count = records.hasNext() ? new ByteReader(records.next()).readSize() : 0;
        for (int i = 0; i < count; i++) {
            add(new ResultPage(records.next()));
        }
    }

    private void merge() {
        if (edits.size() == 0) {
            return;
        }
        // The sort is stable, so the last edit of an id is the last of its run.
        int[] sorted = KeySort.sorted(editedIds);
        List<ResultPage> old = pages.isEmpty() ? List.of(new ResultPage(NONE)) : pages;
        pages = new ArrayList<>(old.size());
        pageBytes = 0;
        ByteWriter out = new ByteWriter();
        for (int i = 0, from = 0; i < old.size(); i++) {
            int to = i + 1 == old.size() ? sorted.length : firstEditOf(old.get(i + 1), sorted, from);
            // A small remainder joins the next page, so that removals leave no trail of tiny ones.
            if (from == to && (out.size() == 0 || out.size() > PAGE_BYTES / 4)) {
                endPage(out);
                add(old.get(i));
            } else {
                mergePage(old.get(i), sorted, from, to, out);
            }
            from = to;
        }
        endPage(out);
        editedIds = new Keys(8);
        edits = new Keys(8);
    }

    private int firstEditOf(ResultPage page, int[] sorted, int from) {
        Cursor first = first(page);
        int at = from;
        while (at < sorted.length && compare(first, sorted[at]) > 0) {
            at++;
        }
        return at;
    }

    private void mergePage(ResultPage page, int[] sorted, int from, int to, ByteWriter out) {
        Cursor row = page.cursor();
        boolean hasRow = row.next();
        for (int at = from; hasRow || at < to; ) {
            int order = at == to ? -1 : !hasRow ? 1 : compare(row, sorted[at]);
            if (order < 0) {
                row.copy(out);
            } else {
                int edit = sorted[at++];
                boolean stands = at == to || editedIds.compare(edit, sorted[at]) != 0;
                if (stands && edits.end(edit) > edits.start(edit)) {
                    out.writeSized(editedIds.bytes(), editedIds.start(edit), editedIds.end(edit));
                    out.write(edits.bytes(), edits.start(edit), edits.end(edit));
                }
            }
            if (order <= 0) {
                hasRow = row.next();
            }
            if (out.size() >= PAGE_BYTES) {
                endPage(out);
            }
        }
    }

    private int compare(Cursor row, int edit) {
        return row.compareId(editedIds.bytes(), editedIds.start(edit), editedIds.end(edit));
    }

    private void endPage(ByteWriter out) {
        if (out.size() > 0) {
            add(new ResultPage(out.toArray()));
            out.clear();
        }
    }

    private void add(ResultPage page) {
        pages.add(page);
        pageBytes += page.bytes().length;
    }

    private static Cursor first(ResultPage page) {
        Cursor row = page.cursor();
        row.next();
        return row;
    }

    static long size(List<ResultPage> pages) {
        long size = 0;
        for (ResultPage page : pages) {
            size += page.size();
        }
        return size;
    }
}
