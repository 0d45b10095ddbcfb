package dev.stormfold.topologies.wiring;

import dev.stormfold.core.JobException;
import dev.stormfold.core.run.Tuning;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.Config;

/** The Storm settings of a job: our defaults, under whatever the user set that keeps results exact. */
final class StormSettings {
    private StormSettings() {}

    static Map<String, Object> with(Map<String, Object> users) {
        Map<String, Object> settings = new HashMap<>();
        // An idle bolt would otherwise wake a thousand times before it sleeps, and take the cores from the busy ones.
        settings.put(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT, 0);
        settings.put(Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS, 2);
        settings.putAll(users);

        if (settings.get(Config.TOPOLOGY_ACKER_EXECUTORS) instanceof Number ackers && ackers.intValue() < 1) {
            throw JobException.invalid(Config.TOPOLOGY_ACKER_EXECUTORS + " must be at least 1\n"
                    + "With no acker, Storm acks a chunk as it is sent: a lost one would be missing from the result.");
        }
        if (settings.get(Config.TOPOLOGY_MAX_TASK_PARALLELISM) != null) {
            throw JobException.invalid(Config.TOPOLOGY_MAX_TASK_PARALLELISM
                    + " would drop tasks that the job waits for\nSet the job's parallelism instead.");
        }
        Tuning.of(settings, 1);
        return settings;
    }
}
