package dev.stormfold.local.host;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.callback.ZKStateChangedCallback;
import org.apache.storm.cluster.ClusterStateContext;
import org.apache.storm.cluster.ClusterUtils;
import org.apache.storm.cluster.IStateStorage;
import org.apache.storm.cluster.StateStorageFactory;
import org.apache.storm.cluster.VersionedData;
import org.apache.storm.generated.StormBase;
import org.apache.storm.generated.TopologyStatus;
import org.apache.storm.shade.org.apache.curator.framework.state.ConnectionStateListener;
import org.apache.storm.shade.org.apache.zookeeper.data.ACL;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * An embedded worker's ZooKeeper. It knows one thing, whether the topology is active, and drops what the worker
 * writes, since there is no Nimbus to read it.
 */
final class MemoryState implements IStateStorage {
    /** Public because Storm creates it by name. */
    public static final class Factory implements StateStorageFactory {
        @Override
        public IStateStorage mkStore(Map<String, Object> conf, Map<String, Object> auth, ClusterStateContext context) {
            return new MemoryState((WorkerConf) conf);
        }
    }

    private final WorkerConf conf;

    private MemoryState(WorkerConf conf) {
        this.conf = conf;
    }

    @Override
    public byte @Nullable [] get_data(String path, boolean watch) {
        if (!path.equals(ClusterUtils.stormPath(conf.id()))) {
            return null;
        }
        StormBase base = new StormBase(conf.id(), conf.isActive() ? TopologyStatus.ACTIVE : TopologyStatus.INACTIVE, 1);
        base.set_component_debug(Map.of());
        return Utils.serialize(base);
    }

    @Override
    public String register(ZKStateChangedCallback callback) {
        return "";
    }

    @Override
    public void unregister(String id) {}

    @Override
    public String create_sequential(String path, byte[] data, List<ACL> acls) {
        return path;
    }

    @Override
    public void mkdirs(String path, List<ACL> acls) {}

    @Override
    public void delete_node(String path) {}

    @Override
    public void set_ephemeral_node(String path, byte[] data, List<ACL> acls) {}

    @Override
    public @Nullable Integer get_version(String path, boolean watch) {
        return null;
    }

    @Override
    public boolean node_exists(String path, boolean watch) {
        return false;
    }

    @Override
    public List<String> get_children(String path, boolean watch) {
        // Storm sorts this list when a component reports an error.
        return new ArrayList<>();
    }

    @Override
    public void set_data(String path, byte[] data, List<ACL> acls) {}

    @Override
    public @Nullable VersionedData<byte[]> get_data_with_version(String path, boolean watch) {
        return null;
    }

    @Override
    public void set_worker_hb(String path, byte[] data, List<ACL> acls) {}

    @Override
    public byte @Nullable [] get_worker_hb(String path, boolean watch) {
        return null;
    }

    @Override
    public List<String> get_worker_hb_children(String path, boolean watch) {
        return List.of();
    }

    @Override
    public void delete_worker_hb(String path) {}

    @Override
    public void add_listener(ConnectionStateListener listener) {}

    @Override
    public void sync_path(String path) {}

    @Override
    public void delete_node_blobstore(String path, String nimbus) {}

    @Override
    public void close() {}
}
