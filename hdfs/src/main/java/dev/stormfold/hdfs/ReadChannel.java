package dev.stormfold.hdfs;

import dev.stormfold.hdfs.NameNode.Kind;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file. Hadoop's stream ends where the file did when it was opened. A channel that {@linkplain #following
 * follows} opens it again at that end, and keeps to the same file through renames, as an open local file does.
 */
final class ReadChannel extends PlainChannel {
    private static final long ANY = -1;

    private final HdfsPath path;
    private final long inode;
    private volatile @Nullable HdfsDataInputStream stream;
    private long position;

    private ReadChannel(HdfsPath path, long inode) {
        this.path = path;
        this.inode = inode;
    }

    /** The file as it is now, for one call to the NameNode. */
    static ReadChannel asItIs(HdfsPath path) throws IOException {
        ReadChannel channel = new ReadChannel(path, ANY);
        path.nameNode().call(Kind.ASK, path, (hdfs, again) -> channel.open(hdfs));
        return channel;
    }

    static ReadChannel following(HdfsPath path) throws IOException {
        return new ReadChannel(path, Attributes.inode(Attributes.status(path)));
    }

    private HdfsDataInputStream open(DistributedFileSystem hdfs) throws IOException {
        closeStream();
        HdfsDataInputStream opened;
        try {
            opened = (HdfsDataInputStream) hdfs.open(path.inHadoop());
            if (inode != ANY && Attributes.inode(hdfs.getFileStatus(path.inHadoop())) != inode) {
                opened.close();
                throw new FileNotFoundException(path.toString());
            }
        } catch (FileNotFoundException moved) {
            if (inode == ANY) {
                throw moved;
            }
            opened = (HdfsDataInputStream) hdfs.open(new Path("/.reserved/.inodes/" + inode));
        }
        stream = opened;
        return opened;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
        int count = read(into, position);
        position += Math.max(0, count);
        return count;
    }

    @Override
    public int read(ByteBuffer into, long at) throws IOException {
        if (!isOpen()) {
            throw new ClosedChannelException();
        }
        if (!into.hasRemaining()) {
            return 0;
        }
        try {
            return read(into, at, false);
        } catch (NoSuchFileException renamed) {
            // The stream asks for more blocks by the name that it was opened with.
            return read(into, at, inode != ANY);
        }
    }

    private int read(ByteBuffer into, long at, boolean afresh) throws IOException {
        return path.nameNode().call(Kind.READ, path, (hdfs, again) -> {
            HdfsDataInputStream in = stream;
            if (in == null || (inode != ANY && (afresh || again || at >= in.getVisibleLength()))) {
                in = open(hdfs);
            }
            if (at >= in.getVisibleLength()) {
                return -1;
            }
            in.seek(at);
            // A try that fails must leave the buffer's position as it was.
            int count = in.read(into.slice());
            into.position(into.position() + Math.max(0, count));
            return count;
        });
    }

    @Override
    public long size() throws IOException {
        HdfsDataInputStream in = stream;
        return in != null && inode == ANY
                ? in.getVisibleLength()
                : path.nameNode()
                        .call(Kind.READ, path, (hdfs, again) -> open(hdfs).getVisibleLength());
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public FileChannel position(long to) {
        position = to;
        return this;
    }

    @Override
    public void force(boolean metadata) {}

    @Override
    protected void implCloseChannel() throws IOException {
        closeStream();
    }

    private void closeStream() throws IOException {
        HdfsDataInputStream in = stream;
        stream = null;
        if (in != null) {
            in.close();
        }
    }
}
