package dev.stormfold.local.host;

import dev.stormfold.core.JobException;
import java.util.Map;
import org.apache.storm.generated.StormTopology;
import org.slf4j.LoggerFactory;

/**
 * Where a topology runs inside this JVM. Neither host uses a {@code storm.yaml}, exits the JVM or prints anything.
 *
 * <p>Use this class before any of Storm's, {@code TopologyBuilder} included, or SLF4J may warn that it has no provider.
 */
public enum Host {
    /** Storm's own worker with no Nimbus, ZooKeeper, port or file. It is one worker, whatever the settings ask for. */
    EMBEDDED,
    /** Storm's {@code LocalCluster}, with a ZooKeeper on loopback. A JVM has room for one, so a second start waits. */
    LOCAL_CLUSTER;

    static {
        Logging.bindQuietly();
    }

    /**
     * Starts the topology; closing the result stops it and removes every trace.
     *
     * @param name any text
     * @param settings the topology's Storm settings, over Storm's defaults
     * @throws JobException if a setting is wrong, the start fails or this thread is interrupted; nothing is left behind
     */
    public RunningTopology start(String name, StormTopology topology, Map<String, Object> settings) {
        validate(settings);
        Submission submission = new Submission(name, topology, settings);
        return HostedTopology.start(
                this == EMBEDDED ? new EmbeddedWorker(submission) : new LoopbackCluster(submission));
    }

    /** Begins to load what {@link #start} needs, in the background, so that the caller can prepare its job meanwhile. */
    public void warmUp() {
        Thread thread = new Thread(Host::runEmptyTopology, "stormfold-warm-up");
        thread.setDaemon(true);
        thread.start();
    }

    /** Most of a first start goes to loading Storm, and either host needs all that an embedded worker does. */
    private static void runEmptyTopology() {
        try {
            EMBEDDED.start("warm-up", new StormTopology(Map.of(), Map.of(), Map.of()), Map.of())
                    .close();
        } catch (JobException e) {
            LoggerFactory.getLogger(Host.class).debug("The warm-up failed; the real start will say why", e);
        }
    }

    /** Refuses, as an invalid job, a setting that Storm would not take or that a host cannot honour. */
    public static void validate(Map<String, Object> settings) {
        Settings.validate(settings);
    }
}
