package dev.stormfold.cluster;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Synopsis;
import dev.stormfold.topologies.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.TopologySummary;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * A Storm cluster, reached through its Nimbus. It is immutable, and holds no connection between calls.
 *
 * <p>Whatever goes wrong is thrown as a {@link JobException}. An interrupt ends a call, and leaves the job running.
 */
public final class Cluster {
    private final StormYaml yaml;
    private final @Nullable String nimbus;
    private final @Nullable Path jar;
    private final Consumer<String> listener;

    private Cluster(StormYaml yaml, @Nullable String nimbus, @Nullable Path jar, Consumer<String> listener) {
        this.yaml = yaml;
        this.nimbus = nimbus;
        this.jar = jar;
        this.listener = listener;
    }

    /**
     * The cluster of the first {@code storm.yaml} on the class path, in {@code $STORM_CONF_DIR}, in {@code ~/.storm} or in
     * Storm's installation.
     */
    public static Cluster configured() {
        return new Cluster(StormYaml.find(System.getenv()), null, null, System.err::println);
    }

    public static Cluster configured(Path stormYaml) {
        return new Cluster(StormYaml.read(stormYaml), null, null, System.err::println);
    }

    /** As {@link #configured()}, {@linkplain #withNimbus with this Nimbus}. There need be no {@code storm.yaml}. */
    public static Cluster at(String nimbus) {
        return configured().withNimbus(nimbus);
    }

    /** Replaces {@code nimbus.seeds} by {@code HOST[:PORT]}, or by several with commas between. */
    public Cluster withNimbus(String addresses) {
        return new Cluster(yaml, addresses, jar, listener);
    }

    /** Names the jar for the workers. The default is the system property {@code storm.jar}, which {@code storm jar} sets. */
    public Cluster withJar(Path topologyJar) {
        return new Cluster(yaml, nimbus, topologyJar, listener);
    }

    /** Sends lines that are no failure here, and not to stderr: the workers' notices, or that Nimbus is away. */
    public Cluster onNotice(Consumer<String> other) {
        return new Cluster(yaml, nimbus, jar, other);
    }

    /** Starts a job that has state, or resumes it, and returns once it runs. One that fails to start is removed. */
    public ClusterJob submit(Job job) {
        return submit(job.plan());
    }

    public ClusterJob submit(Plan plan) {
        return submit(plan.name(), plan);
    }

    /** Gives the topology a name other than the job's. */
    public ClusterJob submit(String name, Plan plan) {
        Submission submission = new Submission(this, name, plan, yaml);
        // The first thing to say, if no cluster is named.
        yaml.seeds(nimbus);
        TopologyJar topologyJar = TopologyJar.of(jar);
        return talk(link -> submission.send(link, topologyJar));
    }

    /** The job that is on the cluster under this name, or else this id. Refuses a topology that is not Stormfold's. */
    public ClusterJob job(String name) {
        return talk(link -> {
            List<TopologySummary> all = link.ask(Nimbus.Iface::getTopologySummaries);
            boolean isName =
                    all.stream().anyMatch(topology -> topology.get_name().equals(name));
            for (TopologySummary topology : all) {
                if (name.equals(isName ? topology.get_name() : topology.get_id())) {
                    ClusterJob job = jobOf(topology, link.ask(leader -> leader.getTopologyConf(topology.get_id())));
                    if (job == null) {
                        throw JobException.invalid("the topology " + Hints.quote(name)
                                + " is not a Stormfold job\nUse Storm's own commands for it.");
                    }
                    return job;
                }
            }
            List<String> names = jobs(link).stream().map(ClusterJob::name).toList();
            throw JobException.failed("no job " + Hints.quote(name) + " is on the cluster\n"
                    + (names.isEmpty() ? "It has none of Stormfold's." : Hints.choices(name, "jobs", names)));
        });
    }

    /** Stormfold's jobs that the caller may see, by name. */
    public List<Status> list() {
        return talk(link -> {
            List<Status> all = new ArrayList<>();
            for (ClusterJob job : jobs(link)) {
                try {
                    all.add(job.status(link));
                } catch (Link.Gone e) {
                    // It was removed just now.
                }
            }
            return all;
        });
    }

    List<ClusterJob> jobs(Link link) {
        List<ClusterJob> jobs = new ArrayList<>();
        for (TopologySummary topology : link.ask(Nimbus.Iface::getTopologySummaries)) {
            ClusterJob job = jobOf(topology, link.ask(leader -> {
                try {
                    return leader.getTopologyConf(topology.get_id());
                } catch (AuthorizationException | NotAliveException notOursToSee) {
                    return "{}";
                }
            }));
            if (job != null) {
                jobs.add(job);
            }
        }
        jobs.sort(Comparator.comparing(ClusterJob::name));
        return jobs;
    }

    private @Nullable ClusterJob jobOf(TopologySummary topology, String json) {
        Map<String, Object> settings = Utils.parseJson(json);
        return Synopsis.in(settings) == null
                ? null
                : new ClusterJob(this, topology.get_name(), topology.get_id(), settings);
    }

    <T> T talk(Function<Link, T> conversation) {
        try (Link link = new Link(yaml, yaml.seeds(nimbus))) {
            return conversation.apply(link);
        } catch (Link.Away away) {
            throw away.explained();
        } catch (Link.Gone e) {
            throw JobException.failed(
                    "the job is no longer on the cluster\nSubmit it again, and it resumes from its state.");
        }
    }

    void notice(String line) {
        listener.accept(line);
    }
}
