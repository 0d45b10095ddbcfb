package dev.stormfold.core.board;

import static java.util.Objects.requireNonNull;

import dev.stormfold.core.JobException;
import dev.stormfold.core.run.Guard;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Writes one worker's report whenever it has news, and beats the pulse if that falls to this worker. */
final class Reporter {
    private static final int NOTICES = 10;
    private static final int LONGEST_NOTICE = 1000;
    private static final Duration STEADY = Duration.ofSeconds(5);

    /** The workers of the first few tasks of each component beat the pulse. */
    private static final int BEATERS = 2;

    private final Board board;
    private final Seat first;
    private final Set<Integer> tasks;
    private final Duration interval;
    private final long started = System.currentTimeMillis();
    private final Map<Guard, Seat> seats = new ConcurrentHashMap<>();
    private final Set<Integer> opened = ConcurrentHashMap.newKeySet();
    private final Map<String, Report.Part> parts = new TreeMap<>();
    private final Deque<Progress.Notice> notices = new ArrayDeque<>();
    private volatile long openedAt = System.nanoTime();
    private @Nullable Path file;
    private @Nullable Report written;
    private long writtenAt;
    private long beatenAt = System.nanoTime() - Pulse.BEAT.toNanos();

    Reporter(Board board, Seat first, Duration interval) {
        this.board = board;
        this.first = first;
        tasks = first.workerTasks();
        this.interval = interval;
    }

    /** Takes over from the copy of this worker that went before, if any. Refuses to be one more in a crash loop. */
    void begin(boolean follows) throws IOException {
        Desk desk = board.desk(tasks);
        Report dead = desk.latest();
        if (dead != null) {
            parts.putAll(dead.parts());
            dead.notices().forEach(this::note);
        }
        file = desk.sitDown(report().at(started));
        // With other tasks, it was not this worker: the topology has been rebalanced.
        if (dead != null && dead.tasks().equals(tasks)) {
            Deaths before = desk.deaths();
            Deaths deaths = before.isRecent(started)
                    ? before.after(dead, board.reports(), follows, started)
                    : new Deaths(started, Map.of());
            desk.note(deaths);
            if (deaths.areTooMany()) {
                throw JobException.failed(
                        "a worker has died " + (Deaths.MOST + 1) + " times, and the job has got no further"
                                + " in between\nIts log on " + dead.host() + ", for port " + dead.port()
                                + ", says why. If it ran out"
                                + " of memory, raise " + Guard.WORKER_MEMORY
                                + ". Then submit the job again, which resumes it.");
            }
        }
    }

    void seat(Guard guard, Seat seat) {
        seats.put(guard, seat);
    }

    void opened(Guard guard) {
        opened.add(requireNonNull(seats.get(guard)).task());
        openedAt = System.nanoTime();
    }

    void note(String line) {
        String text = line.length() > LONGEST_NOTICE ? line.substring(0, LONGEST_NOTICE) + "…" : line;
        note(new Progress.Notice(Instant.now(), text));
    }

    private void note(Progress.Notice notice) {
        synchronized (notices) {
            notices.add(notice);
            if (notices.size() > NOTICES) {
                notices.remove();
            }
        }
    }

    /** Does what is due. A client waits for tasks to open, so that is told at once. */
    void tick() throws IOException {
        long now = System.nanoTime();
        if (beats() && now - beatenAt >= Pulse.BEAT.toNanos()) {
            beatenAt = now;
            Pulse.beat(board, false);
        }
        if (written == null
                || now - writtenAt >= interval.toNanos()
                || !written.opened().equals(opened)) {
            write();
        }
    }

    private boolean beats() {
        return file != null && seats.values().stream().anyMatch(seat -> seat.index() < BEATERS);
    }

    void write() throws IOException {
        Report report = report();
        if (file != null && !report.equals(written)) {
            board.papers().replace(file, report.at(System.currentTimeMillis()).write());
            written = report;
            writtenAt = System.nanoTime();
        }
    }

    void leave() throws IOException {
        if (beats()) {
            Pulse.beat(board, true);
        }
        write();
    }

    boolean isReplaced() throws IOException {
        return report().isReplacedAmong(board.reports());
    }

    private Report report() {
        Set<Integer> open = Set.copyOf(opened);
        for (Guard guard : seats.keySet()) {
            guard.gauges().parts().forEach((name, gauge) -> {
                if (gauge.isShown()) {
                    parts.put(name, Report.Part.of(started, gauge));
                }
            });
        }
        boolean steady =
                !open.isEmpty() && open.size() == seats.size() && System.nanoTime() - openedAt > STEADY.toNanos();
        synchronized (notices) {
            return new Report(
                    first.host(),
                    first.port(),
                    started,
                    0,
                    tasks,
                    open,
                    steady,
                    Map.copyOf(parts),
                    List.copyOf(notices));
        }
    }
}
