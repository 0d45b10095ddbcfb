package dev.stormfold.core.output;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.stormfold.core.JobException;
import dev.stormfold.core.bytes.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/** Bytes that must wait. The first few stay in memory, and the rest go to a private temporary file. */
public final class Spool extends OutputStream {
    private static final int BUFFER_BYTES = 256 << 10;

    private final ByteWriter tail = new ByteWriter();
    private volatile @Nullable FileChannel file;
    private long fileSize;

    public long size() {
        return fileSize + tail.size();
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
        tail.write(bytes, from, from + length);
        if (tail.size() < BUFFER_BYTES) {
            return;
        }
        try {
            if (file == null) {
                file = FileChannel.open(Files.createTempFile("stormfold", ".tmp"), READ, WRITE, DELETE_ON_CLOSE);
            }
            Channels.newOutputStream(file).write(tail.array(), 0, tail.size());
        } catch (IOException e) {
            throw JobException.cannot("write a temporary file in " + System.getProperty("java.io.tmpdir"), e);
        }
        fileSize += tail.size();
        tail.clear();
    }

    public void copy(long from, long to, OutputStream out) throws IOException {
        long at = from;
        while (file != null && at < Math.min(to, fileSize)) {
            ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(BUFFER_BYTES, Math.min(to, fileSize) - at));
            at += file.read(buffer, at);
            out.write(buffer.array(), 0, buffer.position());
        }
        if (at < to) {
            out.write(tail.array(), (int) (at - fileSize), (int) (to - at));
        }
    }

    /** Frees the file. Any thread may call this. */
    @Override
    public void close() {
        try {
            if (file != null) {
                file.close();
            }
        } catch (IOException e) {
            throw JobException.cannot("remove a temporary file", e);
        }
    }
}
