package dev.stormfold.local.host;

import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.storm.generated.StormTopology;

/** What a host is asked to run. */
record Submission(String name, StormTopology topology, Map<String, Object> settings) {
    private static final int LONGEST_NAME = 60;

    /** Storm builds file names and ZooKeeper paths from the name, so it keeps only what is safe in all of them. */
    Submission {
        name = name.isEmpty() ? "job" : name.substring(0, Math.min(name.length(), LONGEST_NAME));
        name = name.replaceAll("[^A-Za-z0-9_]", "-");
    }

    /** Storm changes a topology that it is given, and uses up the buffers of its hooks, which even a deep copy shares. */
    StormTopology copyOfTopology() {
        StormTopology copy = topology.deepCopy();
        if (copy.is_set_worker_hooks()) {
            copy.get_worker_hooks().replaceAll(ByteBuffer::duplicate);
        }
        return copy;
    }
}
