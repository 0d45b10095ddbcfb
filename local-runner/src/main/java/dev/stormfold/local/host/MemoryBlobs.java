package dev.stormfold.local.host;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.security.auth.Subject;
import org.apache.storm.blobstore.AtomicOutputStream;
import org.apache.storm.blobstore.BlobStore;
import org.apache.storm.blobstore.InputStreamWithMeta;
import org.apache.storm.generated.KeyNotFoundException;
import org.apache.storm.generated.ReadableBlobMeta;
import org.apache.storm.generated.SettableBlobMeta;
import org.apache.storm.localizer.LocallyCachedTopologyBlob;
import org.apache.storm.localizer.LocallyCachedTopologyBlob.TopologyBlobType;
import org.apache.storm.nimbus.ILeaderElector;
import org.apache.storm.nimbus.NimbusInfo;

/**
 * Carries the topology from Nimbus to the supervisor of the JVM's one local cluster. Storm's own store opens ZooKeeper
 * sessions for every download, and starts a thread that never ends. Public only because Storm creates it by name.
 */
public final class MemoryBlobs extends BlobStore {
    /** Nothing updates a blob in a local run. */
    private static final long VERSION = LocallyCachedTopologyBlob.LOCAL_MODE_JAR_VERSION;

    private static final Map<String, byte[]> BLOBS = new ConcurrentHashMap<>();

    static void clear() {
        BLOBS.clear();
    }

    /**
     * Lays out a topology's files as a finished download. A supervisor that has to fetch them waits a second for its own
     * slot, and copies any {@code resources} directory on the class path.
     */
    static void deliver(String topologyId, Path directory) throws IOException, KeyNotFoundException {
        Files.createDirectories(directory.resolve(TopologyBlobType.TOPO_JAR.getExtractionDir()));
        for (TopologyBlobType type : TopologyBlobType.values()) {
            if (type != TopologyBlobType.TOPO_JAR) {
                Files.write(directory.resolve(type.getFileName()), find(type.getKey(topologyId)));
            }
            Files.writeString(directory.resolve(type.getVersionFileName()), Long.toString(VERSION));
        }
    }

    private static byte[] find(String key) throws KeyNotFoundException {
        byte[] blob = BLOBS.get(key);
        if (blob == null) {
            throw new KeyNotFoundException(key);
        }
        return blob;
    }

    @Override
    public AtomicOutputStream createBlob(String key, SettableBlobMeta meta, Subject who) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        return new AtomicOutputStream() {
            @Override
            public void write(int b) {
                bytes.write(b);
            }

            @Override
            public void close() {
                BLOBS.put(key, bytes.toByteArray());
            }

            @Override
            public void cancel() {}
        };
    }

    @Override
    public InputStreamWithMeta getBlob(String key, Subject who) throws KeyNotFoundException {
        byte[] blob = find(key);
        ByteArrayInputStream bytes = new ByteArrayInputStream(blob);
        return new InputStreamWithMeta() {
            @Override
            public int read() {
                return bytes.read();
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                return bytes.read(into, offset, length);
            }

            @Override
            public long getVersion() {
                return VERSION;
            }

            @Override
            public long getFileLength() {
                return blob.length;
            }
        };
    }

    @Override
    public ReadableBlobMeta getBlobMeta(String key, Subject who) throws KeyNotFoundException {
        find(key);
        return new ReadableBlobMeta(new SettableBlobMeta(List.of()), VERSION);
    }

    @Override
    public Iterator<String> listKeys() {
        return BLOBS.keySet().iterator();
    }

    @Override
    public void deleteBlob(String key, Subject who) {
        BLOBS.remove(key);
    }

    /** Enough for any topology: Nimbus would wait a minute for copies that cannot come. */
    @Override
    public int getBlobReplication(String key, Subject who) {
        return Integer.MAX_VALUE;
    }

    @Override
    public int updateBlobReplication(String key, int replication, Subject who) {
        throw new UnsupportedOperationException();
    }

    @Override
    public AtomicOutputStream updateBlob(String key, Subject who) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setBlobMeta(String key, SettableBlobMeta meta, Subject who) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void prepare(Map<String, Object> conf, String directory, NimbusInfo nimbus, ILeaderElector elector) {}

    @Override
    public void setLeaderElector(ILeaderElector elector) {}

    @Override
    public void shutdown() {}
}
