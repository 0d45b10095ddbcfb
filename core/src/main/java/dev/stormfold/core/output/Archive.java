package dev.stormfold.core.output;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Deals closed rows into parts, each of which is a file: by the day on which their window starts, or for count windows
 * by number alone.
 *
 * <p>The refreshes alone decide what a part holds, and it only grows. So of two versions of a file the longer is right,
 * whoever wrote it and however often. A part's rows are kept, and its file is written whole, until it is full or a few
 * other days have had rows since. That bounds both the state and the cost of a refresh.
 */
final class Archive {
    private static final int PART_BYTES = 2 << 20;
    private static final int OPEN_DAYS = 3;

    private static final class Part {
        final long day;
        final long number;
        final ResultTable rows = new ResultTable();
        long bytes;
        boolean onDisk;

        Part(long day, long number) {
            this.day = day;
            this.number = number;
        }
    }

    private final ArchiveFolder folder;
    private final @Nullable ZoneId zone;
    private final TableFiles files;
    private final Map<Long, Long> partsByDay = new TreeMap<>();
    /** The parts that take more rows, by day. The one that has waited longest for a row is first. */
    private final Map<Long, Part> open = new LinkedHashMap<>();

    private final Set<Part> unwritten = new LinkedHashSet<>();
    private long guardedInEnded;
    private boolean hasFiles;

    Archive(ArchiveFolder folder, @Nullable ZoneId zone, TableFiles files) {
        this.folder = folder;
        this.zone = zone;
        this.files = files;
    }

    void take(List<Change> changes) {
        Part part = null;
        long window = 0;
        for (Change row : Change.closedRows(changes)) {
            long start = zone == null ? 0 : row.windowStart();
            if (part == null || start != window || part.bytes >= PART_BYTES) {
                window = start;
                part = partFor(dayOf(start));
                unwritten.add(part);
            }
            part.rows.putInOrder(row);
            part.bytes += row.id().length + row.row().length;
        }
    }

    private long dayOf(long micros) {
        return zone == null
                ? 0
                : LocalDate.ofInstant(Instant.EPOCH.plus(micros, ChronoUnit.MICROS), zone)
                        .toEpochDay();
    }

    private Part partFor(long day) {
        Part part = open.remove(day);
        if (part != null && part.bytes >= PART_BYTES) {
            end(part);
            part = null;
        }
        if (part == null) {
            part = new Part(day, partsByDay.merge(day, 1L, Long::sum));
        }
        open.put(day, part);
        if (open.size() > OPEN_DAYS) {
            Iterator<Part> oldest = open.values().iterator();
            end(oldest.next());
            oldest.remove();
        }
        return part;
    }

    private void end(Part part) {
        guardedInEnded += files.guarded(part.rows.inOrder());
    }

    /** Nothing is put off. So a replay knows which files are done, and does not bring back those that were moved away. */
    boolean publish() {
        folder.claim(hasFiles);
        for (Iterator<Part> parts = unwritten.iterator(); parts.hasNext(); parts.remove()) {
            Part part = parts.next();
            if (!folder.write(label(part), part.rows.inOrder(), part.onDisk)) {
                return false;
            }
            wasWritten(part);
        }
        return true;
    }

    void wasPublished() {
        unwritten.forEach(this::wasWritten);
        unwritten.clear();
    }

    private void wasWritten(Part part) {
        part.onDisk = true;
        hasFiles = true;
    }

    private String label(Part part) {
        if (zone == null) {
            return String.format(Locale.ROOT, "%06d", part.number);
        }
        return LocalDate.ofEpochDay(part.day)
                + (part.number == 1 ? "" : String.format(Locale.ROOT, "_%04d", part.number));
    }

    long guarded() {
        long guarded = guardedInEnded;
        for (Part part : open.values()) {
            guarded += files.guarded(part.rows.inOrder());
        }
        return guarded;
    }

    void save(List<byte[]> records) {
        ByteWriter head = new ByteWriter();
        head.writeCount(guardedInEnded);
        head.writeCount(partsByDay.size());
        partsByDay.forEach((day, parts) -> {
            head.writeSigned(day);
            head.writeCount(parts);
        });
        List<byte[]> tables = new ArrayList<>();
        for (Part part : open.values()) {
            head.writeSigned(part.day);
            head.writeCount(part.number);
            head.writeCount(part.bytes);
            part.rows.save(tables);
        }
        records.add(head.toArray());
        records.addAll(tables);
    }

    void restore(Iterator<byte[]> records) {
        ByteReader head = new ByteReader(records.next());
        guardedInEnded = head.readCount();
        for (int days = head.readSize(); days > 0; days--) {
            partsByDay.put(head.readSigned(), head.readCount());
        }
        while (head.hasMore()) {
            Part part = new Part(head.readSigned(), head.readCount());
            part.bytes = head.readCount();
            part.rows.restore(records);
            open.put(part.day, part);
            wasWritten(part);
        }
    }
}
