package dev.stormfold.hdfs;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import dev.stormfold.core.output.Spool;
import dev.stormfold.hdfs.NameNode.Kind;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.util.Arrays;
import java.util.Set;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem.HdfsDataOutputStreamBuilder;

/**
 * Writes one run of bytes. They wait in a spool, and {@link #force} sends them all and syncs them to the DataNodes'
 * disks. Hadoop's stream does not outlive a restart of the NameNode, but a spool can be sent again. Until then, HDFS
 * shows nothing, and this holds no lease.
 *
 * <p>HDFS can only add to a file. So bytes may be written over others only if they are the same, as in a replay.
 */
final class WriteChannel extends PlainChannel {
    private static final int STEP_BYTES = 256 << 10;

    private final HdfsPath path;
    private final Set<? extends OpenOption> options;
    private final FsPermission permission;
    private final boolean sendsOnClose;
    private final Spool spool = new Spool();
    private long start;
    private boolean sent;

    /** Without {@code sendsOnClose}, what was never forced is dropped. */
    WriteChannel(HdfsPath path, Set<? extends OpenOption> options, FsPermission permission, boolean sendsOnClose) {
        this.path = path;
        this.options = options;
        this.permission = permission;
        this.sendsOnClose = sendsOnClose;
    }

    @Override
    public int write(ByteBuffer from) throws IOException {
        if (sent || !isOpen()) {
            throw new ClosedChannelException();
        }
        int count = from.remaining();
        byte[] step = new byte[Math.min(count, STEP_BYTES)];
        while (from.hasRemaining()) {
            int length = Math.min(from.remaining(), step.length);
            from.get(step, 0, length);
            spool.write(step, 0, length);
        }
        return count;
    }

    @Override
    public long position() {
        return start + spool.size();
    }

    @Override
    public FileChannel position(long to) {
        if (spool.size() > 0) {
            throw new UnsupportedOperationException("HDFS is written from start to end");
        }
        start = to;
        return this;
    }

    @Override
    public long size() throws IOException {
        try {
            return Math.max(position(), startsAfresh() ? 0 : Attributes.of(path).size());
        } catch (NoSuchFileException notYet) {
            return position();
        }
    }

    private boolean startsAfresh() {
        return options.contains(CREATE_NEW) || options.contains(TRUNCATE_EXISTING);
    }

    @Override
    public void force(boolean metadata) throws IOException {
        if (!sent) {
            sent = true;
            path.nameNode().run(Kind.WRITE, path, this::send);
        }
    }

    private void send(DistributedFileSystem hdfs, boolean again) throws IOException, InterruptedException {
        FSDataOutputStream out = startsAfresh() ? create(hdfs, again || !options.contains(CREATE_NEW)) : append(hdfs);
        try (out) {
            // Asked under the lease, so nobody can add to the file in between.
            long there = options.contains(APPEND) ? 0 : out.getPos() - start;
            if (there != 0) {
                requireSame(hdfs, Math.min(there, spool.size()));
            }
            spool.copy(Math.min(there, spool.size()), spool.size(), out);
        } catch (FileNotFoundException e) {
            throw new IOException("it was removed while it was being written");
        } catch (ClosedChannelException e) {
            throw isOpen() ? e : new FileSystemException(path.toString(), null, "it was closed");
        }
    }

    private FSDataOutputStream create(DistributedFileSystem hdfs, boolean overwrite) throws IOException {
        HdfsDataOutputStreamBuilder file = hdfs.createFile(path.inHadoop())
                .permission(permission)
                .overwrite(overwrite)
                .syncBlock();
        // Erasure coding is of no use for a small file, and takes no appends.
        return (spool.size() < hdfs.getDefaultBlockSize(path.inHadoop()) ? file.replicate() : file).build();
    }

    private FSDataOutputStream append(DistributedFileSystem hdfs) throws IOException, InterruptedException {
        if (options.contains(CREATE)) {
            Leases.touch(hdfs, path);
        }
        return Leases.seize(hdfs, path);
    }

    private void requireSame(DistributedFileSystem hdfs, long count) throws IOException {
        if (count < 0) {
            throw changed();
        }
        try (FSDataInputStream in = hdfs.open(path.inHadoop())) {
            in.seek(start);
            spool.copy(0, count, new OutputStream() {
                @Override
                public void write(int b) throws IOException {
                    write(new byte[] {(byte) b});
                }

                @Override
                public void write(byte[] bytes, int from, int length) throws IOException {
                    byte[] there = in.readNBytes(length);
                    if (!Arrays.equals(there, 0, there.length, bytes, from, from + length)) {
                        throw changed();
                    }
                }
            });
        }
    }

    private IOException changed() {
        return new FileSystemException(
                path.toString(), null, "something else has written to it\nMove it away, and run the job again.");
    }

    @Override
    protected void implCloseChannel() throws IOException {
        try (spool) {
            if (sendsOnClose) {
                force(true);
            }
        }
    }
}
