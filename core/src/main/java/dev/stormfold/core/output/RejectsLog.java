package dev.stormfold.core.output;

import dev.stormfold.core.JobException;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.input.Origin;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The bad rows of a following job, added to their file as they come. Its length is part of the job's state, so rows that
 * are written again after a crash land on themselves. With no file, each is a notice.
 */
public final class RejectsLog {
    private final Output.@Nullable File file;
    private final Run run;
    private final List<Rejects.Block> taken = new ArrayList<>();

    // The file that was last written, which a later run may name otherwise.
    private String path;
    private long length;

    private boolean told;

    public RejectsLog(Output.@Nullable File file, Run run) {
        this.file = file;
        this.run = run;
        path = file == null ? "" : file.path();
    }

    /** Replaces what an earlier job left with a header, unless another copy of the sink has got ahead meanwhile. */
    public void startAfresh(BooleanSupplier isCurrent) {
        if (file != null) {
            RowSink empty = RowSink.open(file, Rejects.COLUMNS, run);
            empty.complete();
            if (isCurrent.getAsBoolean()) {
                empty.publish();
            }
        }
    }

    public void take(List<Rejects.Block> blocks) {
        blocks.stream().sorted(Rejects.Block.IN_ORDER).forEach(taken::add);
    }

    public void publish() {
        if (file == null) {
            taken.forEach(block -> block.forEach((origin, fault) -> run.notice("set aside " + origin + ": " + fault)));
        } else if (!taken.isEmpty()) {
            append(file);
            tellOfFirst(file);
        }
        taken.clear();
    }

    /** A job that rejects every row would otherwise show nothing until it is stopped. */
    private void tellOfFirst(Output.File to) {
        for (int i = 0; i < taken.size() && !told; i++) {
            taken.get(i).forEach((origin, fault) -> {
                if (!told && origin.line() != Origin.NO_LINE) {
                    told = true;
                    run.notice("set aside " + origin + ": " + fault + " (this and any more go to " + to.path() + ")");
                }
            });
        }
    }

    private void append(Output.File to) {
        RowFormat format = RowFormat.of(to, Rejects.COLUMNS);
        try (FileChannel channel =
                FileChannel.open(Storage.path(to.path()), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            boolean seekable = !Draft.isDevice(Storage.path(to.path()));
            if (seekable) {
                // A user may have emptied it, or moved it away.
                length = path.equals(to.path()) ? Math.min(length, channel.size()) : channel.size();
                channel.position(length);
            }
            path = to.path();
            OutputStream out = Channels.newOutputStream(channel);
            ByteWriter rows = new ByteWriter();
            if (length == 0 && seekable) {
                format.writeHeader(rows);
            }
            for (Rejects.Block block : taken) {
                Rejects.format(block, format, rows);
                out.write(rows.array(), 0, rows.size());
                length += rows.size();
                rows.clear();
            }
            if (seekable) {
                channel.force(false);
            }
        } catch (IOException e) {
            throw JobException.cannot("write " + to.path(), e);
        }
    }

    /** Writes how far the file has come. It is asked only when all that was taken is published. */
    public void write(ByteWriter out) {
        out.writeString(path);
        out.writeCount(length);
    }

    public void read(ByteReader in) {
        path = in.readString();
        length = in.readCount();
        taken.clear();
    }
}
