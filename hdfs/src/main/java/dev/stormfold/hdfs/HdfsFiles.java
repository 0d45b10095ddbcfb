package dev.stormfold.hdfs;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.storage.RemoteFiles;
import dev.stormfold.core.storage.Storage;
import dev.stormfold.hdfs.NameNode.Kind;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Options.Rename;
import org.jspecify.annotations.Nullable;

/** Serves {@code hdfs://HOST:PORT/PATH}, {@code hdfs://NAMESERVICE/PATH} and {@code hdfs:///PATH}. */
public final class HdfsFiles implements RemoteFiles {
    static final String SCHEME = "hdfs";

    private static final Pattern AUTHORITY = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(:[0-9]{1,5})?");

    private final @Nullable String directory;
    private final Map<String, Volume> volumes = new ConcurrentHashMap<>();
    private Map<String, String> adopted = Map.of();
    private @Nullable HadoopSettings hadoop;

    public HdfsFiles() {
        this(System.getenv("HADOOP_CONF_DIR"));
    }

    HdfsFiles(@Nullable String directory) {
        this.directory = directory;
    }

    @Override
    public String scheme() {
        return SCHEME;
    }

    @Override
    public Path path(String location) {
        String[] parts = location.substring(SCHEME.length() + "://".length()).split("/", 2);
        String authority = parts[0].isEmpty() ? hadoop().defaultAuthority() : parts[0];
        if (authority.contains("@")) {
            throw JobException.invalid("an hdfs:// location names no user\nSet HADOOP_USER_NAME, or run kinit.");
        }
        if (!AUTHORITY.matcher(authority).matches()) {
            throw JobException.invalid(Hints.quote(authority) + " is neither a NameNode nor a name service"
                    + "\nWrite hdfs://HOST:PORT/PATH, or hdfs:///PATH for the default.");
        }
        return volumes.computeIfAbsent(authority, name -> new Volume(name, this::hadoop))
                .getPath("/" + (parts.length == 1 ? "" : parts[1]));
    }

    private synchronized HadoopSettings hadoop() {
        if (hadoop == null) {
            hadoop = new HadoopSettings(directory, adopted);
        }
        return hadoop;
    }

    @Override
    public void rename(Path source, Path target) throws IOException {
        HdfsPath from = HdfsPath.of(source);
        HdfsPath to = HdfsPath.of(target);
        to.nameNode().run(Kind.CHANGE, to, (hdfs, again) -> hdfs.rename(from.inHadoop(), to.inHadoop(), Rename.NONE));
    }

    @Override
    public @Nullable Closeable lock(Path file) throws IOException {
        return Leases.lock(HdfsPath.of(file));
    }

    @Override
    public List<Storage.Block> blocks(Path file) throws IOException {
        HdfsPath path = HdfsPath.of(file);
        List<Storage.Block> blocks = new ArrayList<>();
        for (BlockLocation block : path.nameNode()
                .call(
                        Kind.ASK,
                        path,
                        (hdfs, again) -> hdfs.getFileBlockLocations(path.inHadoop(), 0, Long.MAX_VALUE))) {
            // A supervisor may go by its name or by its address.
            Set<String> hosts = new LinkedHashSet<>(List.of(block.getHosts()));
            for (String address : block.getNames()) {
                hosts.add(address.substring(0, address.lastIndexOf(':')));
            }
            blocks.add(new Storage.Block(block.getOffset(), block.getLength(), List.copyOf(hosts)));
        }
        return blocks;
    }

    @Override
    public void stopWaiting() {
        volumes.values().forEach(volume -> volume.nameNode().stopWaiting());
    }

    @Override
    public Map<String, String> settings() {
        return hadoop().toSend();
    }

    /** A process that has settled on its settings is the client itself, or a worker that has been told before. */
    @Override
    public synchronized void adopt(Map<String, String> settings) {
        adopted = Map.copyOf(settings);
    }
}
