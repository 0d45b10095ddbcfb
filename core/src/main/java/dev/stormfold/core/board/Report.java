package dev.stormfold.core.board;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.run.Gauge;
import dev.stormfold.core.run.Meter;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * What one worker tells of itself. Times are milliseconds since 1970.
 *
 * @param started when this copy of the worker did
 * @param tasks all that Storm gave it
 * @param opened those of them that are the job's, and have opened
 * @param steady whether it has outlived the opening of its tasks by a few seconds
 * @param parts the readings of its lanes and shards, with those of the copy before it until it has its own
 */
record Report(
        String host,
        int port,
        long started,
        long written,
        Set<Integer> tasks,
        Set<Integer> opened,
        boolean steady,
        Map<String, Part> parts,
        List<Progress.Notice> notices) {

    /** The readings of a part by {@link Meter}, from the worker that started at that time. */
    record Part(long since, List<Long> readings) {
        private static final List<Meter> METERS = List.of(Meter.values());

        static Part of(long since, Gauge gauge) {
            return new Part(since, METERS.stream().map(gauge::get).toList());
        }

        long get(Meter meter) {
            return readings.get(METERS.indexOf(meter));
        }
    }

    Report at(long time) {
        return new Report(host, port, started, time, tasks, opened, steady, parts, notices);
    }

    /** Whether Storm has since given any of its tasks to one of these. */
    boolean isReplacedAmong(List<Report> reports) {
        return reports.stream().anyMatch(other -> other.started > started && !Collections.disjoint(other.tasks, tasks));
    }

    /** The latest word on each part. */
    static Map<String, Part> parts(List<Report> reports) {
        Map<String, Part> parts = new TreeMap<>();
        for (Report report : reports) {
            report.parts.forEach((name, part) -> parts.merge(name, part, (a, b) -> a.since >= b.since ? a : b));
        }
        return parts;
    }

    static long total(Collection<Part> parts, Meter meter) {
        return parts.stream().mapToLong(part -> part.get(meter)).reduce(0, meter::combine);
    }

    ByteWriter write() {
        ByteWriter out = Papers.blank();
        out.writeString(host);
        out.writeCount(port);
        out.writeCount(started);
        out.writeCount(written);
        Papers.writeAll(out, tasks, task -> out.writeSigned(task));
        Papers.writeAll(out, opened, task -> out.writeSigned(task));
        out.writeByte(steady ? 1 : 0);
        Papers.writeAll(out, parts.entrySet(), part -> {
            out.writeString(part.getKey());
            out.writeCount(part.getValue().since);
            Papers.writeAll(out, part.getValue().readings, out::writeSigned);
        });
        Papers.writeAll(out, notices, notice -> {
            out.writeCount(notice.at().toEpochMilli());
            out.writeString(notice.text());
        });
        return out;
    }

    static Report read(ByteReader in) {
        return new Report(
                in.readString(),
                in.readSize(),
                in.readCount(),
                in.readCount(),
                readTasks(in),
                readTasks(in),
                in.readByte() == 1,
                readParts(in),
                Papers.readAll(in, () -> new Progress.Notice(Instant.ofEpochMilli(in.readCount()), in.readString())));
    }

    private static Set<Integer> readTasks(ByteReader in) {
        return Set.copyOf(Papers.readAll(in, () -> (int) in.readSigned()));
    }

    private static Map<String, Part> readParts(ByteReader in) {
        Map<String, Part> parts = new TreeMap<>();
        for (int left = in.readSize(); left > 0; left--) {
            parts.put(in.readString(), new Part(in.readCount(), Papers.readAll(in, in::readSigned)));
        }
        return parts;
    }
}
