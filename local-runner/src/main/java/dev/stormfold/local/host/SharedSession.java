package dev.stormfold.local.host;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.apache.storm.cluster.ClusterStateContext;
import org.apache.storm.cluster.DaemonType;
import org.apache.storm.cluster.IStateStorage;
import org.apache.storm.cluster.StateStorageFactory;
import org.apache.storm.cluster.ZKStateStorage;
import org.jspecify.annotations.Nullable;

/**
 * One ZooKeeper session for the daemons and workers of the JVM's one local cluster. On their own they would open a
 * dozen, and closing each takes 100 ms.
 */
final class SharedSession extends ZKStateStorage {
    /** Public because Storm creates it by name. */
    public static final class Factory implements StateStorageFactory {
        @Override
        public IStateStorage mkStore(Map<String, Object> conf, Map<String, Object> auth, ClusterStateContext context) {
            return requireNonNull(open);
        }
    }

    private static volatile @Nullable SharedSession open;

    private SharedSession(Map<String, Object> conf) throws Exception {
        super(conf, conf, new ClusterStateContext(DaemonType.SUPERVISOR, conf));
    }

    static SharedSession open(Map<String, Object> conf) throws Exception {
        SharedSession session = new SharedSession(conf);
        open = session;
        return session;
    }

    /** Each user closes the session when it is done, while the others still need it. */
    @Override
    public void close() {}

    void end() {
        open = null;
        super.close();
    }
}
