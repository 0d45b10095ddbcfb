package dev.stormfold.core.output;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Output to a stream, which cannot be taken back, and so waits in a spool until it is whole. */
final class StreamDraft extends Draft {
    private final Spool spool = new Spool();
    private final @Nullable OutputStream stdout;
    private final @Nullable Path device;

    StreamDraft(OutputStream stdout) {
        super("to stdout");
        this.stdout = stdout;
        this.device = null;
    }

    StreamDraft(Path device) {
        super(device.toString());
        this.stdout = null;
        this.device = device;
    }

    @Override
    OutputStream stream() {
        return spool;
    }

    @Override
    void complete() {}

    @Override
    void publish() throws IOException {
        if (stdout != null) {
            spool.copy(0, spool.size(), stdout);
            flush(stdout);
        } else {
            try (OutputStream out = Files.newOutputStream(Objects.requireNonNull(device))) {
                spool.copy(0, spool.size(), out);
            }
        }
    }

    static void flush(OutputStream out) throws IOException {
        out.flush();
        // System.out keeps its exceptions to itself.
        if (out instanceof PrintStream printer && printer.checkError()) {
            throw new IOException("it is full or closed");
        }
    }

    @Override
    void discard() {
        spool.close();
    }
}
