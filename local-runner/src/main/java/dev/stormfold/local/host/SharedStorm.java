package dev.stormfold.local.host;

import java.io.IOException;
import java.net.UnknownHostException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.storm.daemon.supervisor.AdvancedFSOps;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** What Storm keeps once per JVM, adapted from the start of the first run to the end of the last. */
final class SharedStorm {
    static final String LOOPBACK = "127.0.0.1";

    private static final Set<HostedTopology> runs = new HashSet<>();
    private static @Nullable SharedStorm current;

    private final StatsTimer statsTimer = StatsTimer.install();
    private final Logging logging = Logging.standInForLog4j();
    private final Utils formerUtils = Utils.setInstance(new LoopbackNames());
    private final ConfigUtils formerConfigUtils = ConfigUtils.setInstance(new LocalConfiguration());

    private SharedStorm() throws ReflectiveOperationException {}

    static synchronized void enter(HostedTopology run) throws ReflectiveOperationException {
        if (current == null) {
            current = new SharedStorm();
        }
        runs.add(run);
    }

    static synchronized void leave(HostedTopology run) {
        runs.remove(run);
        if (runs.isEmpty() && current != null) {
            current.restore();
            current = null;
        }
    }

    private void restore() {
        ConfigUtils.setInstance(formerConfigUtils);
        Utils.setInstance(formerUtils);
        logging.restore();
        statsTimer.rest();
    }

    /** Storm asks DNS for this machine's name, only to label metrics. That takes seconds on some networks. */
    private static final class LoopbackNames extends Utils {
        @Override
        protected String localHostnameImpl() throws UnknownHostException {
            return HostThreads.inside() ? LOOPBACK : super.localHostnameImpl();
        }

        @Override
        protected String hostnameImpl() throws UnknownHostException {
            return HostThreads.inside() ? LOOPBACK : super.hostnameImpl();
        }
    }

    /** Hides a {@code storm.yaml}, which describes some other cluster, and serves an embedded worker from memory. */
    private static final class LocalConfiguration extends ConfigUtils {
        @Override
        public Map<String, Object> readStormConfigImpl() {
            return HostThreads.inside() ? Settings.defaults() : super.readStormConfigImpl();
        }

        @Override
        public Map<String, Object> readSupervisorStormConfImpl(Map<String, Object> conf, String id) throws IOException {
            return conf instanceof WorkerConf embedded
                    ? embedded.topologyConf()
                    : super.readSupervisorStormConfImpl(conf, id);
        }

        @Override
        public StormTopology readSupervisorTopologyImpl(Map<String, Object> conf, String id, AdvancedFSOps files)
                throws IOException {
            return conf instanceof WorkerConf embedded
                    ? embedded.topology()
                    : super.readSupervisorTopologyImpl(conf, id, files);
        }

        /** Storm's version creates the directory. */
        @Override
        public String supervisorLocalDirImpl(Map<String, Object> conf) throws IOException {
            return conf instanceof WorkerConf ? absoluteStormLocalDir(conf) : super.supervisorLocalDirImpl(conf);
        }
    }
}
