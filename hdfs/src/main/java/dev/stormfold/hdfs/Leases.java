package dev.stormfold.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.hdfs.NameNode.Kind;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.net.NetUtils;
import org.jspecify.annotations.Nullable;

/** HDFS leases an open file to one writer. The lease of a killed one lasts for a minute more, unless it is revoked. */
final class Leases {
    private static final String HOLDER = "user.stormfold.holder";
    private static final int RECOVERY_LOOKS = 300;
    private static final long LOOK_MILLIS = 100;

    private Leases() {}

    /** Makes an empty file if there is none. */
    static void touch(DistributedFileSystem hdfs, HdfsPath path) throws IOException {
        try {
            if (!hdfs.exists(path.inHadoop())) {
                hdfs.createFile(path.inHadoop())
                        .overwrite(false)
                        .replicate()
                        .build()
                        .close();
            }
        } catch (IOException e) {
            if (!Failures.is(e, "FileAlreadyExistsException") && !isHeld(e)) {
                throw e;
            }
        }
    }

    /** Opens a file at its end. Whoever has it open can write no more. */
    static FSDataOutputStream seize(DistributedFileSystem hdfs, HdfsPath path)
            throws IOException, InterruptedException {
        FSDataOutputStream out = tryAppend(hdfs, path);
        for (int looks = 0; out == null && looks < RECOVERY_LOOKS; looks++) {
            // Each request starts the recovery anew, so it is seldom repeated.
            if (looks % 100 == 0 ? hdfs.recoverLease(path.inHadoop()) : hdfs.isFileClosed(path.inHadoop())) {
                out = tryAppend(hdfs, path);
            } else {
                Thread.sleep(LOOK_MILLIS);
            }
        }
        if (out == null) {
            throw new IOException("another writer has it open");
        }
        return out;
    }

    private static @Nullable FSDataOutputStream tryAppend(DistributedFileSystem hdfs, HdfsPath path)
            throws IOException {
        try {
            return hdfs.appendFile(path.inHadoop()).syncBlock().build();
        } catch (IOException e) {
            if (isHeld(e)) {
                return null;
            }
            throw e;
        }
    }

    private static boolean isHeld(IOException e) {
        return Failures.is(e, "AlreadyBeingCreatedException") || Failures.is(e, "RecoveryInProgressException");
    }

    /** Keeps an empty file open. It names its holder, so that this machine need not wait for a process that it knows is gone. */
    static @Nullable Closeable lock(HdfsPath path) throws IOException {
        Optional<FSDataOutputStream> held = path.nameNode().call(Kind.CHANGE, path, (hdfs, again) -> {
            touch(hdfs, path);
            FSDataOutputStream out = tryAppend(hdfs, path);
            if (out == null && isGone(hdfs.getXAttrs(path.inHadoop()).get(HOLDER))) {
                out = seize(hdfs, path);
            }
            if (out != null) {
                hdfs.setXAttr(
                        path.inHadoop(), HOLDER, nameOf(ProcessHandle.current()).getBytes(UTF_8));
            }
            return Optional.ofNullable(out);
        });
        return held.isEmpty() ? null : () -> release(held.get());
    }

    private static void release(FSDataOutputStream lock) {
        try {
            lock.close();
        } catch (IOException e) {
            // The lease is no longer renewed, and so runs out.
        }
    }

    private static boolean isGone(byte @Nullable [] holder) {
        String name = holder == null ? "" : new String(holder, UTF_8);
        String[] parts = name.split(" ", -1);
        return parts.length == 3
                && parts[0].equals(NetUtils.getHostname())
                && ProcessHandle.of(Long.parseLong(parts[1]))
                        .filter(process -> isAbout(started(process), Long.parseLong(parts[2])))
                        .isEmpty();
    }

    /** A start is worked out from the time since boot, so two processes may not agree on it. */
    private static boolean isAbout(long seconds, long other) {
        return Math.abs(seconds - other) < 60;
    }

    private static String nameOf(ProcessHandle process) {
        return NetUtils.getHostname() + " " + process.pid() + " " + started(process);
    }

    private static long started(ProcessHandle process) {
        return process.info().startInstant().orElse(Instant.EPOCH).getEpochSecond();
    }
}
