package dev.stormfold.jar;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.stormfold.cluster.ClusterPlan;
import dev.stormfold.core.JobException;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.run.Run;
import dev.stormfold.topologies.Job;
import dev.stormfold.topologies.wiring.Wiring;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.utils.Utils;

/** Hands a job to Flux, from the {@code getTopology} method of a {@code topologySource}. */
public final class FluxJobs {
    private static final String OPTIONS = "storm.options";

    private FluxJobs() {}

    /**
     * The topology of a job that has state. Flux's {@code config}, and {@code storm -c} above that, override the job's
     * own settings.
     *
     * <p>Flux submits a copy of {@code config} that it made beforehand, so the job's settings go where {@code storm -c}
     * puts its own: in the system property {@code storm.options}. They then hold for all that this JVM submits, which
     * under Flux is one topology.
     */
    public static StormTopology topology(Job job, Map<String, Object> config) {
        return topology(job.plan(), config);
    }

    static StormTopology topology(Plan plan, Map<String, Object> config) {
        Map<String, Object> given = new HashMap<>(config);
        given.putAll(Utils.readCommandLineOpts());
        if (given.containsKey(Run.STATE)) {
            throw JobException.invalid("this JVM already has the settings of a job\nRun Flux once for each job.");
        }
        Map<String, Object> own = new HashMap<>(plan.storm());
        own.keySet().removeAll(given.keySet());
        Plan fit = ClusterPlan.of(
                new Plan(plan.name(), plan.outlets(), plan.rejects(), plan.parallelism(), own, plan.upkeep()), given);

        StormTopology topology = Wiring.topology(fit, Wiring.handOver(fit));
        addOptions(Wiring.settings(fit));
        return topology;
    }

    /** Storm reads each as a URL-encoded {@code key=JSON}, and the last for a key wins. */
    private static void addOptions(Map<String, Object> settings) {
        StringJoiner options = new StringJoiner(",").add(System.getProperty(OPTIONS, ""));
        ObjectMapper json = new ObjectMapper();
        try {
            for (Map.Entry<String, Object> setting : settings.entrySet()) {
                options.add(
                        URLEncoder.encode(setting.getKey() + "=" + json.writeValueAsString(setting.getValue()), UTF_8));
            }
        } catch (JsonProcessingException e) {
            throw JobException.from("a Storm setting", e);
        }
        System.setProperty(OPTIONS, options.toString());
    }
}
