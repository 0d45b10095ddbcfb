package dev.stormfold.hdfs;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.jspecify.annotations.Nullable;

/** A path in HDFS. An absolute one prints as its whole location, with no character escaped, as Hadoop's tools print it. */
final class HdfsPath implements Path {
    private final Volume volume;
    private final boolean absolute;
    private final List<String> names;

    /** What a listing said of it, for as long as it is that listing's current entry. It saves a call for each file. */
    volatile @Nullable LocatedFileStatus listed;

    private HdfsPath(Volume volume, boolean absolute, List<String> names) {
        this.volume = volume;
        this.absolute = absolute;
        this.names = List.copyOf(names);
    }

    static HdfsPath parse(Volume volume, String text) {
        List<String> names =
                Arrays.stream(text.split("/")).filter(name -> !name.isEmpty()).toList();
        return new HdfsPath(volume, text.startsWith("/"), names);
    }

    static HdfsPath of(Path path) {
        if (path instanceof HdfsPath ours) {
            return ours;
        }
        throw new ProviderMismatchException(path + " is not in HDFS");
    }

    /** Made of parts, so that Hadoop looks for no scheme in it. */
    org.apache.hadoop.fs.Path inHadoop() {
        return new org.apache.hadoop.fs.Path(
                null, null, toAbsolutePath().normalize().text());
    }

    NameNode nameNode() {
        return volume.nameNode();
    }

    private String text() {
        return (absolute ? "/" : "") + String.join("/", names);
    }

    @Override
    public Volume getFileSystem() {
        return volume;
    }

    @Override
    public boolean isAbsolute() {
        return absolute;
    }

    @Override
    public @Nullable HdfsPath getRoot() {
        return absolute ? new HdfsPath(volume, true, List.of()) : null;
    }

    @Override
    public @Nullable HdfsPath getFileName() {
        return getNameCount() == 0 ? null : getName(getNameCount() - 1);
    }

    @Override
    public @Nullable HdfsPath getParent() {
        return names.size() < (absolute ? 1 : 2)
                ? null
                : new HdfsPath(volume, absolute, names.subList(0, names.size() - 1));
    }

    /** The empty path has one name, which is empty. */
    @Override
    public int getNameCount() {
        return absolute ? names.size() : Math.max(1, names.size());
    }

    @Override
    public HdfsPath getName(int index) {
        return subpath(index, index + 1);
    }

    @Override
    public HdfsPath subpath(int from, int to) {
        if (from < 0 || to <= from || to > getNameCount()) {
            throw new IllegalArgumentException(this + " has no names from " + from + " to " + to);
        }
        return names.isEmpty() ? this : new HdfsPath(volume, false, names.subList(from, to));
    }

    @Override
    public boolean startsWith(Path other) {
        return other instanceof HdfsPath start
                && absolute == start.absolute
                && holds(start, 0)
                && volume.isSameAs(start.volume);
    }

    @Override
    public boolean endsWith(Path other) {
        return other instanceof HdfsPath end
                && (end.absolute ? equals(end) : holds(end, names.size() - end.names.size()));
    }

    private boolean holds(HdfsPath part, int at) {
        if (part.text().isEmpty()) {
            return text().isEmpty();
        }
        int end = at + part.names.size();
        return at >= 0 && end <= names.size() && names.subList(at, end).equals(part.names);
    }

    @Override
    public HdfsPath normalize() {
        List<String> kept = new ArrayList<>();
        for (String name : names) {
            boolean up = name.equals("..");
            if (up && !kept.isEmpty() && !kept.get(kept.size() - 1).equals("..")) {
                kept.remove(kept.size() - 1);
            } else if (!name.equals(".") && !(up && absolute)) {
                kept.add(name);
            }
        }
        return new HdfsPath(volume, absolute, kept);
    }

    @Override
    public HdfsPath resolve(Path other) {
        HdfsPath rest = of(other);
        if (rest.absolute) {
            return rest;
        }
        List<String> all = new ArrayList<>(names);
        all.addAll(rest.names);
        return new HdfsPath(volume, absolute, all);
    }

    @Override
    public HdfsPath relativize(Path other) {
        if (absolute != other.isAbsolute()) {
            throw new IllegalArgumentException("only one of " + this + " and " + other + " is absolute");
        }
        List<String> from = normalize().names;
        List<String> to = of(other).normalize().names;
        int shared = 0;
        while (shared < Math.min(from.size(), to.size()) && from.get(shared).equals(to.get(shared))) {
            shared++;
        }
        List<String> way = new ArrayList<>(Collections.nCopies(from.size() - shared, ".."));
        way.addAll(to.subList(shared, to.size()));
        return new HdfsPath(volume, false, way);
    }

    @Override
    public URI toUri() {
        try {
            return new URI(
                    HdfsFiles.SCHEME, volume.authority(), toAbsolutePath().text(), null, null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public HdfsPath toAbsolutePath() {
        return absolute ? this : new HdfsPath(volume, true, names);
    }

    /** HDFS has no links. */
    @Override
    public HdfsPath toRealPath(LinkOption... options) throws IOException {
        Attributes.status(this);
        return toAbsolutePath().normalize();
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        throw new ProviderMismatchException("HDFS cannot be watched");
    }

    @Override
    public int compareTo(Path other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof HdfsPath path && toString().equals(path.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        return absolute ? volume + text() : text();
    }
}
