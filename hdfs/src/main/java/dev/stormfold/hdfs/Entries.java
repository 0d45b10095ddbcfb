package dev.stormfold.hdfs;

import dev.stormfold.hdfs.NameNode.Kind;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.RemoteIterator;
import org.jspecify.annotations.Nullable;

/** The entries of a directory. They are listed with their blocks, which alone tell whether a file is still open. */
final class Entries implements DirectoryStream<Path> {
    private final HdfsPath directory;
    private final Filter<? super Path> filter;
    private final Iterator<LocatedFileStatus> listing;
    private @Nullable HdfsPath current;

    Entries(HdfsPath directory, Filter<? super Path> filter) throws IOException {
        this.directory = directory;
        this.filter = filter;
        listing = directory.nameNode().call(Kind.ASK, directory, (hdfs, again) -> {
            List<LocatedFileStatus> all = new ArrayList<>();
            for (RemoteIterator<LocatedFileStatus> more = hdfs.listLocatedStatus(directory.inHadoop());
                    more.hasNext(); ) {
                all.add(more.next());
            }
            // Hadoop lists a file as itself.
            if (all.size() == 1
                    && all.get(0).getPath().depth() == directory.inHadoop().depth()) {
                throw new NotDirectoryException(directory.toString());
            }
            return all.iterator();
        });
    }

    @Override
    public Iterator<Path> iterator() {
        return new Iterator<>() {
            private boolean found;

            @Override
            public boolean hasNext() {
                found = found || advance();
                return found;
            }

            @Override
            public Path next() {
                if (!hasNext() || current == null) {
                    throw new NoSuchElementException();
                }
                found = false;
                return current;
            }
        };
    }

    private boolean advance() {
        for (forget(); listing.hasNext(); forget()) {
            LocatedFileStatus status = listing.next();
            HdfsPath entry = HdfsPath.of(directory.resolve(status.getPath().getName()));
            entry.listed = status;
            current = entry;
            try {
                if (filter.accept(entry)) {
                    return true;
                }
            } catch (IOException e) {
                throw new DirectoryIteratorException(e);
            }
        }
        return false;
    }

    private void forget() {
        if (current != null) {
            current.listed = null;
        }
    }

    @Override
    public void close() {
        forget();
    }
}
