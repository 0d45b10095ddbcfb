package dev.stormfold.local.host;

import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.storm.Config;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.utils.ObjectReader;

/**
 * An embedded worker's own settings. Storm passes this map wherever it would read the supervisor's disk or ZooKeeper,
 * so it also carries what Nimbus would have stored there.
 */
final class WorkerConf extends HashMap<String, Object> {
    private final String id;
    private final Map<String, Object> topologyConf;
    private final StormTopology topology;
    private volatile boolean active;

    WorkerConf(Submission submission) {
        super(Settings.defaults());
        id = submission.name() + "-" + UUID.randomUUID();
        put(Config.STORM_CLUSTER_STATE_STORE, MemoryState.Factory.class.getName());
        // Storm derives paths from this, but nothing is written there.
        put(Config.STORM_LOCAL_DIR, System.getProperty("java.io.tmpdir"));
        // A timer's reading of "inactive" can overtake the activation. The next reading puts that right.
        put(Config.TASK_REFRESH_POLL_SECS, 1);

        topologyConf = new HashMap<>(this);
        if (!submission.settings().containsKey(Config.TOPOLOGY_TESTING_ALWAYS_TRY_SERIALIZE)
                && !submission.settings().containsKey(Config.TOPOLOGY_KRYO_DECORATORS)) {
            topologyConf.put(Config.TOPOLOGY_KRYO_FACTORY, UnusedKryo.class.getName());
        }
        topologyConf.putAll(submission.settings());
        topologyConf.put(Config.STORM_ID, id);
        topologyConf.put(Config.TOPOLOGY_NAME, submission.name());
        topologyConf.put(Config.TOPOLOGY_WORKERS, 1);
        // Only Nimbus can switch event logging on, but the loggers would create their files anyway.
        topologyConf.put(Config.TOPOLOGY_EVENTLOGGER_EXECUTORS, 0);

        topology = submission.copyOfTopology();
        for (Object component : StormCommon.allComponents(topology).values()) {
            countTasks(component);
        }
    }

    /** A component has a task per executor, unless it or the topology says otherwise. */
    private void countTasks(Object component) {
        ComponentCommon common = StormCommon.getComponentCommon(component);
        Map<String, Object> own = StormCommon.componentConf(component);
        int tasks = setting(own, Config.TOPOLOGY_TASKS, executors(common));
        own.put(Config.TOPOLOGY_TASKS, Math.min(tasks, setting(own, Config.TOPOLOGY_MAX_TASK_PARALLELISM, tasks)));
        common.set_json_conf(JSONValue.toJSONString(own));
    }

    private int setting(Map<String, Object> own, String key, int otherwise) {
        return ObjectReader.getInt(own.getOrDefault(key, topologyConf.get(key)), otherwise);
    }

    static int executors(ComponentCommon component) {
        return component.is_set_parallelism_hint() ? component.get_parallelism_hint() : 1;
    }

    String id() {
        return id;
    }

    Map<String, Object> topologyConf() {
        return topologyConf;
    }

    StormTopology topology() {
        return topology;
    }

    boolean isActive() {
        return active;
    }

    void activate() {
        active = true;
    }
}
