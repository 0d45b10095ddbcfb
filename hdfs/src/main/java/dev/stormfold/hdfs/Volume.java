package dev.stormfold.hdfs;

import dev.stormfold.core.JobException;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** The files of one NameNode or name service. It is open for as long as the process lives. */
final class Volume extends FileSystem {
    private static final Provider PROVIDER = new Provider();

    private final String authority;
    private final NameNode nameNode;

    Volume(String authority, Supplier<HadoopSettings> settings) {
        this.authority = authority;
        nameNode = new NameNode(HdfsFiles.SCHEME + "://" + authority, settings);
    }

    String authority() {
        return authority;
    }

    NameNode nameNode() {
        return nameNode;
    }

    /** One NameNode may be spelled by name or by address, with its port or without. */
    boolean isSameAs(Volume other) {
        return authority.equals(other.authority) || service().equals(other.service());
    }

    private String service() {
        try {
            return nameNode.call(NameNode.Kind.ASK, getPath("/"), (hdfs, again) -> {
                // So that a wrong address shows as it does everywhere else.
                hdfs.getServerDefaults();
                return hdfs.getCanonicalServiceName();
            });
        } catch (IOException e) {
            throw JobException.cannot("reach " + this, e);
        }
    }

    @Override
    public FileSystemProvider provider() {
        return PROVIDER;
    }

    @Override
    public HdfsPath getPath(String first, String... more) {
        return HdfsPath.parse(this, more.length == 0 ? first : first + "/" + String.join("/", more));
    }

    @Override
    public PathMatcher getPathMatcher(String pattern) {
        return FileSystems.getDefault().getPathMatcher(pattern);
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public boolean isReadOnly() {
        return false;
    }

    @Override
    public String getSeparator() {
        return "/";
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return List.of(getPath("/"));
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        return List.of();
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return Set.of("basic", "posix", "user");
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        throw new UnsupportedOperationException();
    }

    @Override
    public WatchService newWatchService() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {
        throw new UnsupportedOperationException();
    }

    @Override
    public String toString() {
        return nameNode.toString();
    }
}
