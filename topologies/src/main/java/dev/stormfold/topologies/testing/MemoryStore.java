package dev.stormfold.topologies.testing;

import dev.stormfold.core.state.Store;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files of one part of a job's state, in memory. It syncs what a directory syncs, and no more. */
final class MemoryStore implements Store {
    private final String part;
    private final Map<Long, byte[]> files = new TreeMap<>();
    private final Map<Long, byte[]> deletedSinceSync = new TreeMap<>();
    private long reached;

    MemoryStore(String part) {
        this.part = part;
    }

    @Override
    public List<Long> list() {
        return List.copyOf(files.keySet());
    }

    @Override
    public boolean has(long number) {
        return files.containsKey(number);
    }

    @Override
    public byte @Nullable [] read(long number, int most) {
        byte[] file = files.get(number);
        return file == null ? null : Arrays.copyOf(file, Math.min(most, file.length));
    }

    @Override
    public boolean create(long number, List<byte[]> content) {
        if (has(number)) {
            return false;
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        content.forEach(file::writeBytes);
        files.put(number, file.toByteArray());
        deletedSinceSync.clear();
        reached = number;
        return true;
    }

    @Override
    public void delete(long number) {
        byte[] file = files.remove(number);
        if (file != null) {
            deletedSinceSync.put(number, file);
        }
    }

    @Override
    public long reached() {
        return reached;
    }

    @Override
    public String name(long number) {
        return part + "/" + number;
    }

    /** Tears what was not synced: any deleted file may be back, and the note of the highest number old or empty. */
    void cutPower(Random random) {
        deletedSinceSync.forEach((number, file) -> {
            if (random.nextBoolean()) {
                files.put(number, file);
            }
        });
        deletedSinceSync.clear();
        reached = random.nextLong(reached + 1);
    }

    long bytes() {
        return files.values().stream().mapToLong(file -> file.length).sum();
    }
}
