package dev.stormfold.benchmarks.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.hooks.info.EmitInfo;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * A Storm task hook that counts what the tasks of one worker emit. It keeps the counts in a file named by the process
 * id, which {@link Reading} reads. So they are Storm's view of the job, and cost it no code.
 */
public final class Probe extends BaseTaskHook {
    /** The topology setting that names the directory of those files. */
    static final String DIRECTORY = "benchmark.probe";

    // The names of the counts. Each of the last few is a prefix.
    static final String FIRST_TUPLE = "first";
    static final String MESSAGES = "messages";
    static final String ACKS = "acks";
    static final String CHUNKS = "chunks";
    static final String CHUNK_BYTES = "chunkBytes";
    static final String OTHER_BYTES = "otherBytes";
    static final String CROSSING_BYTES = "crossingBytes";
    static final String CROSSING_MESSAGES = "crossingMessages";
    static final String TASKS = "tasks.";
    static final String SENT = "sent.";
    static final String SETTLED = "settled.";

    private static final long WRITE_MILLIS = 100;
    private static final Map<String, AtomicLong> COUNTS = new ConcurrentHashMap<>();
    private static final AtomicBoolean STOPPING = new AtomicBoolean();
    private static @Nullable Path file;

    private Set<Integer> neighbours = Set.of();
    private @Nullable Fields chunkFields;

    @Override
    public void prepare(Map<String, Object> settings, TopologyContext context) {
        String component = context.getThisComponentId();
        neighbours = Set.copyOf(context.getThisWorkerTasks());
        if (context.getRawTopology().get_spouts().containsKey(component)) {
            chunkFields = context.getComponentOutputFields(component, Utils.DEFAULT_STREAM_ID);
        }
        count(TASKS + component).incrementAndGet();
        startWriting(Path.of(String.valueOf(settings.get(DIRECTORY))));
    }

    @Override
    public void emit(EmitInfo tuple) {
        boolean isAck = tuple.stream.startsWith("__ack");
        if (!isAck && Utils.isSystemId(tuple.stream)) {
            return;
        }
        long bytes = 0;
        for (Object value : tuple.values) {
            bytes += value instanceof byte[] array ? array.length : 0;
        }
        Fields chunk = tuple.stream.equals(Utils.DEFAULT_STREAM_ID) ? chunkFields : null;
        // A silent lane asks after its chunks with tuples of the same fields, whose mark is negative.
        if (chunk != null && (Long) tuple.values.get(chunk.fieldIndex("mark")) >= 0) {
            count(FIRST_TUPLE).compareAndSet(0, System.currentTimeMillis());
            count(CHUNKS).incrementAndGet();
            Object lane = tuple.values.get(chunk.fieldIndex("lane"));
            count(SENT + lane).accumulateAndGet((Long) tuple.values.get(chunk.fieldIndex("number")) + 1, Math::max);
            count(SETTLED + lane).accumulateAndGet((Long) tuple.values.get(chunk.fieldIndex("settled")), Math::max);
        }
        for (Integer task : tuple.outTasks) {
            count(MESSAGES).incrementAndGet();
            count(isAck ? ACKS : chunk != null ? CHUNK_BYTES : OTHER_BYTES).addAndGet(isAck ? 1 : bytes);
            if (!neighbours.contains(task)) {
                count(CROSSING_MESSAGES).incrementAndGet();
                count(CROSSING_BYTES).addAndGet(bytes);
            }
        }
    }

    /** A job in one JVM exits sooner than the next write. */
    @Override
    public void cleanup() {
        if (STOPPING.compareAndSet(false, true)) {
            write();
        }
    }

    private static AtomicLong count(String name) {
        return COUNTS.computeIfAbsent(name, any -> new AtomicLong());
    }

    private static synchronized void startWriting(Path directory) {
        if (file != null) {
            return;
        }
        file = directory.resolve(Long.toString(ProcessHandle.current().pid()));
        Thread writer = new Thread(() -> {
            while (!Thread.currentThread().isInterrupted()) {
                write();
                LockSupport.parkNanos(WRITE_MILLIS * 1_000_000);
            }
        });
        writer.setDaemon(true);
        writer.start();
    }

    /** The first line has the JVM's options, and each other a name and its count. */
    private static synchronized void write() {
        StringBuilder text = new StringBuilder();
        for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            if (option.startsWith("-X")) {
                text.append(option).append(' ');
            }
        }
        COUNTS.forEach(
                (name, count) -> text.append('\n').append(name).append(' ').append(count.get()));
        try {
            Path aside = Files.writeString(Path.of(file + ".part"), text);
            Files.move(aside, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
