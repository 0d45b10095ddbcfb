package dev.stormfold.core.output;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** A hidden file beside the output, which takes its place by an atomic rename. */
final class FileDraft extends Draft {
    private final Path target;
    private final Path aside;
    private final FileChannel channel;

    FileDraft(Path path) {
        super(path.toString());
        try {
            boolean replaces = Files.exists(path);
            target = replaces ? path.toRealPath() : path;
            aside = target.resolveSibling(
                    ".stormfold-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
            channel = FileChannel.open(aside, CREATE_NEW, WRITE);
            PosixFileAttributeView access = Files.getFileAttributeView(aside, PosixFileAttributeView.class);
            if (replaces && access != null) {
                // A private result must not become readable by being written again.
                access.setPermissions(Files.getPosixFilePermissions(target));
            }
        } catch (IOException e) {
            throw explain(e);
        }
    }

    @Override
    OutputStream stream() {
        return Channels.newOutputStream(channel);
    }

    @Override
    void complete() throws IOException {
        channel.force(false);
        channel.close();
    }

    @Override
    void publish() throws IOException {
        Files.move(aside, target, ATOMIC_MOVE);
    }

    @Override
    void discard() {
        try {
            channel.close();
            Files.deleteIfExists(aside);
        } catch (IOException e) {
            throw explain(e);
        }
    }
}
