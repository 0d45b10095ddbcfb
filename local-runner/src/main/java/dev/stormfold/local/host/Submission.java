package dev.stormfold.local.host;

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
}
