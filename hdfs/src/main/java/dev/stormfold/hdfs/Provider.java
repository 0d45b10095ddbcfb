package dev.stormfold.hdfs;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.stormfold.core.JobException;
import dev.stormfold.hdfs.NameNode.Kind;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.spi.FileSystemProvider;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** What {@link java.nio.file.Files} does with an {@link HdfsPath}. It is not installed in the JVM: paths lead to it. */
final class Provider extends FileSystemProvider {
    private static final String USER_VIEW = "user:";

    @Override
    public String getScheme() {
        return HdfsFiles.SCHEME;
    }

    @Override
    public SeekableByteChannel newByteChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... given)
            throws IOException {
        return writes(options)
                ? new WriteChannel(HdfsPath.of(path), options, permission(given, FsPermission.getFileDefault()), true)
                : ReadChannel.asItIs(HdfsPath.of(path));
    }

    /** One that reads sees the file grow. One that writes keeps only what is forced, so a draft costs nothing to drop. */
    @Override
    public FileChannel newFileChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... given)
            throws IOException {
        return writes(options)
                ? new WriteChannel(HdfsPath.of(path), options, permission(given, FsPermission.getFileDefault()), false)
                : ReadChannel.following(HdfsPath.of(path));
    }

    private static boolean writes(Set<? extends OpenOption> options) {
        return options.contains(WRITE) || options.contains(APPEND);
    }

    private static FsPermission permission(FileAttribute<?>[] given, FsPermission otherwise) {
        for (FileAttribute<?> attribute : given) {
            if (attribute.value() instanceof Set<?> bits) {
                return Attributes.inHadoop(
                        bits.stream().map(PosixFilePermission.class::cast).collect(Collectors.toSet()));
            }
        }
        return otherwise;
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path directory, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        return new Entries(HdfsPath.of(directory), filter);
    }

    @Override
    public void createDirectory(Path directory, FileAttribute<?>... given) throws IOException {
        HdfsPath path = HdfsPath.of(directory);
        path.nameNode().run(Kind.CHANGE, path, (hdfs, again) -> {
            if (!again && hdfs.exists(path.inHadoop())) {
                throw new FileAlreadyExistsException(path.toString());
            }
            hdfs.mkdir(path.inHadoop(), permission(given, FsPermission.getDirDefault()));
        });
    }

    @Override
    public void delete(Path file) throws IOException {
        HdfsPath path = HdfsPath.of(file);
        if (!path.nameNode().call(Kind.CHANGE, path, (hdfs, again) -> hdfs.delete(path.inHadoop(), false) || again)) {
            throw new NoSuchFileException(path.toString());
        }
    }

    /** As on a local disk, an atomic move replaces its target. */
    @Override
    public void move(Path source, Path target, CopyOption... options) throws IOException {
        HdfsPath from = HdfsPath.of(source);
        HdfsPath to = HdfsPath.of(target);
        if (!from.getFileSystem().isSameAs(to.getFileSystem())) {
            throw new AtomicMoveNotSupportedException(from.toString(), to.toString(), "they are in different clusters");
        }
        boolean replaces =
                Arrays.stream(options).anyMatch(option -> option == ATOMIC_MOVE || option == REPLACE_EXISTING);
        long inode = Attributes.inode(Attributes.status(from));
        if (from.equals(to)) {
            return;
        }
        to.nameNode().run(Kind.CHANGE, to, (hdfs, again) -> {
            try {
                hdfs.rename(from.inHadoop(), to.inHadoop(), replaces ? Rename.OVERWRITE : Rename.NONE);
            } catch (FileNotFoundException gone) {
                // It may be the answer to an earlier try that was lost.
                if (Attributes.inode(hdfs.getFileStatus(to.inHadoop())) != inode) {
                    throw gone;
                }
            }
        });
    }

    @Override
    public boolean isSameFile(Path a, Path b) throws IOException {
        return a.equals(b) || (b instanceof HdfsPath && isAt(a.toRealPath(), b.toRealPath()));
    }

    private static boolean isAt(Path a, Path b) {
        return a.getNameCount() == b.getNameCount() && a.startsWith(b);
    }

    /** A denial is a {@link JobException}, since {@code Files} would say only "no", and not which user was refused what. */
    @Override
    public void checkAccess(Path file, AccessMode... modes) throws IOException {
        HdfsPath path = HdfsPath.of(file);
        try {
            if (modes.length == 0) {
                Attributes.status(path);
            }
            for (AccessMode mode : modes) {
                path.nameNode().run(Kind.ASK, path, (hdfs, again) -> {
                    hdfs.access(path.inHadoop(), FsAction.valueOf(mode.name()));
                    if (mode == AccessMode.WRITE && hdfs.isInSafeMode()) {
                        throw JobException.failed(NameNode.inSafeMode(path));
                    }
                });
            }
        } catch (AccessDeniedException e) {
            throw JobException.invalid(JobException.cannot("use " + path, e).getMessage()
                    + "\nChange its permissions, or act as another user by HADOOP_USER_NAME or kinit.");
        }
    }

    @Override
    public <V extends FileAttributeView> @Nullable V getFileAttributeView(
            Path path, Class<V> type, LinkOption... options) {
        return type.isAssignableFrom(PosixFileAttributeView.class)
                ? type.cast(new Attributes.View(HdfsPath.of(path)))
                : null;
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        return type.cast(Attributes.of(HdfsPath.of(path)));
    }

    /** Only one extended attribute at a time, as in {@code user:NAME}. */
    @Override
    public Map<String, Object> readAttributes(Path file, String attribute, LinkOption... options) throws IOException {
        HdfsPath path = HdfsPath.of(file);
        String name = extended(attribute);
        byte[] value = path.nameNode()
                .call(Kind.ASK, path, (hdfs, again) -> hdfs.getXAttrs(path.inHadoop()))
                .get(name);
        return value == null ? Map.of() : Map.of(attribute.substring(USER_VIEW.length()), value);
    }

    @Override
    public void setAttribute(Path file, String attribute, Object value, LinkOption... options) throws IOException {
        HdfsPath path = HdfsPath.of(file);
        String name = extended(attribute);
        path.nameNode().run(Kind.CHANGE, path, (hdfs, again) -> hdfs.setXAttr(path.inHadoop(), name, (byte[]) value));
    }

    private static String extended(String attribute) {
        if (!attribute.startsWith(USER_VIEW)) {
            throw new UnsupportedOperationException(attribute);
        }
        return "user." + attribute.substring(USER_VIEW.length());
    }

    @Override
    public boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }

    @Override
    public void copy(Path source, Path target, CopyOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileStore getFileStore(Path path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Path getPath(URI uri) {
        throw new UnsupportedOperationException();
    }
}
