package dev.stormfold.core.board;

import dev.stormfold.core.run.Meter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The reports of a job's workers, added up. Replays and restarts count no row twice. In a job that follows, the counts of
 * rows are as of the last refresh.
 *
 * @param done how much of the input has been read, in bytes of files or in records
 * @param total what that counts up to, or {@link #UNKNOWN}
 * @param watermark up to when windows are closed, if any is
 * @param replays the chunks that were sent again, by the workers that run now
 * @param drained whether a bounded job that was asked to stop reads no more, and has saved all that it read
 * @param notices the last few of each worker, oldest first
 * @param workers those whose tasks no later one has taken
 */
public record Progress(
        long done,
        long total,
        long lagBytes,
        long lagRecords,
        long read,
        long rejected,
        long late,
        @Nullable Instant watermark,
        long stateBytes,
        long replays,
        boolean drained,
        List<Notice> notices,
        List<Worker> workers) {
    public static final long UNKNOWN = -1;

    public record Notice(Instant at, String text) {}

    /** One process, and the ids of those of the job's tasks that it has opened. It writes only when it has news. */
    public record Worker(String host, int port, Instant started, Instant written, Set<Integer> opened) {}

    /** The ids of all the tasks that have opened. */
    public Set<Integer> opened() {
        Set<Integer> opened = new TreeSet<>();
        workers.forEach(worker -> opened.addAll(worker.opened()));
        return opened;
    }

    /** The lanes are the names of all that the job has, reported or not. */
    static Progress of(List<Report> reports, List<String> lanes) {
        Map<String, Report.Part> byName = Report.parts(reports);
        Collection<Report.Part> parts = byName.values();
        long done = Report.total(parts, Meter.DONE);
        long lagBytes = Report.total(parts, Meter.LAG_BYTES);
        long lagRecords = Report.total(parts, Meter.LAG_RECORDS);
        long watermark = Report.total(parts, Meter.WATERMARK);
        boolean known = !lanes.isEmpty() && byName.keySet().containsAll(lanes);
        return new Progress(
                done,
                known && Report.total(parts, Meter.ENDLESS) == 0 ? done + lagBytes + lagRecords : UNKNOWN,
                lagBytes,
                lagRecords,
                Report.total(parts, Meter.ROWS),
                Report.total(parts, Meter.REJECTED),
                Report.total(parts, Meter.LATE),
                watermark == 0 ? null : Instant.ofEpochMilli(watermark),
                Report.total(parts, Meter.STATE_BYTES),
                Report.total(parts, Meter.REPLAYS),
                known && Report.total(parts, Meter.DRAINED) == lanes.size(),
                reports.stream()
                        .flatMap(report -> report.notices().stream())
                        .sorted(Comparator.comparing(Notice::at))
                        .toList(),
                current(reports));
    }

    private static List<Worker> current(List<Report> reports) {
        List<Report> newestFirst = new ArrayList<>(reports);
        newestFirst.sort(Comparator.comparingLong(Report::started).reversed());
        Set<Integer> taken = new HashSet<>();
        List<Worker> workers = new ArrayList<>();
        for (Report report : newestFirst) {
            if (report.tasks().stream().noneMatch(taken::contains)) {
                Instant started = Instant.ofEpochMilli(report.started());
                Instant written = Instant.ofEpochMilli(report.written());
                workers.add(new Worker(report.host(), report.port(), started, written, report.opened()));
            }
            taken.addAll(report.tasks());
        }
        workers.sort(Comparator.comparing(Worker::host).thenComparing(Worker::port));
        return workers;
    }
}
