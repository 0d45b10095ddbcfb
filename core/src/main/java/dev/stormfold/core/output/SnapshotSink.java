package dev.stormfold.core.output;

import dev.stormfold.core.JobException;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps a file equal to the open rows of a following job. Closed rows go to an {@link Archive} beside it. */
final class SnapshotSink implements ChangeSink {
    /** What tells one version of a file from another. */
    private record Version(@Nullable Object identity, long size, FileTime modified) {
        static Version of(Path file) throws IOException {
            BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
            return new Version(facts.fileKey(), facts.size(), facts.lastModifiedTime());
        }
    }

    private final Path path;
    private final ResultTable table = new ResultTable();
    private final TableFiles files;
    private final Archive archive;
    private final Pace pace;
    private final BooleanSupplier isCurrent;
    private boolean changed;
    private @Nullable Version written;

    SnapshotSink(Output.File output, Schema schema, Run run, BooleanSupplier isCurrent) {
        this.isCurrent = isCurrent;
        path = Storage.path(output.path());
        files = new TableFiles(output, schema.columns(), run);
        archive = new Archive(new ArchiveFolder(path, schema.writer(), files, run), schema.zone(), files);
        pace = new Pace(run);
    }

    @Override
    public void take(long refresh, List<Change> changes) {
        table.takeOpen(changes);
        archive.take(changes);
        changed |= !changes.isEmpty();
    }

    @Override
    public boolean publish(boolean stopping) {
        // Closed rows go first, so that a reader may find one in both places but never in neither.
        if (!archive.publish()) {
            return false;
        }
        try {
            return (!changed && isAsWritten()) || !pace.start(stopping) || write();
        } catch (IOException e) {
            throw JobException.cannot("write " + path, e);
        } finally {
            files.discard();
        }
    }

    /** It is not after a restart, or if a user or a stale copy of this sink has been at it. */
    private boolean isAsWritten() throws IOException {
        try {
            return Version.of(path).equals(written);
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    private boolean write() throws IOException {
        Path target = FileDraft.resolve(path);
        List<ResultPage> pages = table.inOrder();
        FileDraft draft = files.draft(pages, target, FileDraft.folderOf(target), target);
        // A copy with newer rows has saved them. If it did so too late to show here, it has yet to remove this draft.
        if (draft == null || !isCurrent.getAsBoolean()) {
            return false;
        }
        draft.removeRivals();
        try {
            Version version = Version.of(draft.file());
            draft.publish();
            written = version;
        } catch (NoSuchFileException removedByRival) {
            return false;
        }
        changed = false;
        pace.end(ResultTable.size(pages));
        return true;
    }

    @Override
    public void wasPublished() {
        archive.wasPublished();
    }

    @Override
    public long guarded() {
        return files.guarded(table.inOrder()) + archive.guarded();
    }

    @Override
    public List<byte[]> save() {
        List<byte[]> records = new ArrayList<>();
        table.save(records);
        archive.save(records);
        return records;
    }

    @Override
    public void restore(List<byte[]> saved) {
        Iterator<byte[]> records = saved.iterator();
        table.restore(records);
        if (records.hasNext()) {
            archive.restore(records);
        }
    }
}
