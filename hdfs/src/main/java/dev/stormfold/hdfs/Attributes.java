package dev.stormfold.hdfs;

import dev.stormfold.hdfs.NameNode.Kind;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.hdfs.protocol.HdfsLocatedFileStatus;
import org.jspecify.annotations.Nullable;

/** What HDFS said of a path. The size is what can be read, which for an open file is more than the NameNode knows. */
record Attributes(String volume, FileStatus status, long size) implements PosixFileAttributes {
    static Attributes of(HdfsPath path) throws IOException {
        FileStatus listed = path.listed;
        FileStatus status = listed != null ? listed : status(path);
        boolean open = status.isFile()
                && (listed instanceof HdfsLocatedFileStatus located
                        ? located.getLocatedBlocks().isUnderConstruction()
                        : !path.nameNode().call(Kind.ASK, path, (hdfs, again) -> hdfs.isFileClosed(path.inHadoop())));
        return new Attributes(path.getFileSystem().authority(), status, open ? flushed(path, status) : status.getLen());
    }

    static FileStatus status(HdfsPath path) throws IOException {
        return path.nameNode().call(Kind.ASK, path, (hdfs, again) -> hdfs.getFileStatus(path.inHadoop()));
    }

    private static long flushed(HdfsPath path, FileStatus status) throws IOException {
        try {
            return path.nameNode().call(Kind.READ, path, (hdfs, again) -> {
                try (HdfsDataInputStream in = (HdfsDataInputStream) hdfs.open(path.inHadoop())) {
                    return in.getVisibleLength();
                }
            });
        } catch (AccessDeniedException unreadable) {
            return status.getLen();
        }
    }

    /** A rename keeps it, and no other file ever gets it. */
    static long inode(FileStatus status) {
        return ((HdfsFileStatus) status).getFileId();
    }

    static FsPermission inHadoop(Set<PosixFilePermission> permissions) {
        return FsPermission.valueOf("-" + PosixFilePermissions.toString(permissions));
    }

    @Override
    public Object fileKey() {
        return volume + "#" + inode(status);
    }

    @Override
    public FileTime lastModifiedTime() {
        return FileTime.fromMillis(status.getModificationTime());
    }

    @Override
    public FileTime lastAccessTime() {
        return FileTime.fromMillis(status.getAccessTime());
    }

    @Override
    public FileTime creationTime() {
        return lastModifiedTime();
    }

    @Override
    public boolean isRegularFile() {
        return status.isFile();
    }

    @Override
    public boolean isDirectory() {
        return status.isDirectory();
    }

    @Override
    public boolean isSymbolicLink() {
        return false;
    }

    @Override
    public boolean isOther() {
        return false;
    }

    @Override
    public UserPrincipal owner() {
        return new Name(status.getOwner());
    }

    @Override
    public GroupPrincipal group() {
        return new Name(status.getGroup());
    }

    @Override
    public Set<PosixFilePermission> permissions() {
        FsPermission bits = status.getPermission();
        return PosixFilePermissions.fromString(
                bits.getUserAction().SYMBOL + bits.getGroupAction().SYMBOL + bits.getOtherAction().SYMBOL);
    }

    private record Name(String name) implements GroupPrincipal {
        @Override
        public String getName() {
            return name;
        }
    }

    /** It sets permissions and groups, and nothing else. */
    record View(HdfsPath path) implements PosixFileAttributeView {
        @Override
        public String name() {
            return "posix";
        }

        @Override
        public PosixFileAttributes readAttributes() throws IOException {
            return of(path);
        }

        @Override
        public UserPrincipal getOwner() throws IOException {
            return of(path).owner();
        }

        @Override
        public void setPermissions(Set<PosixFilePermission> permissions) throws IOException {
            path.nameNode()
                    .run(
                            Kind.CHANGE,
                            path,
                            (hdfs, again) -> hdfs.setPermission(path.inHadoop(), inHadoop(permissions)));
        }

        @Override
        public void setTimes(@Nullable FileTime modified, @Nullable FileTime accessed, @Nullable FileTime created) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void setOwner(UserPrincipal owner) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void setGroup(GroupPrincipal group) throws IOException {
            path.nameNode()
                    .run(Kind.CHANGE, path, (hdfs, again) -> hdfs.setOwner(path.inHadoop(), null, group.getName()));
        }
    }
}
