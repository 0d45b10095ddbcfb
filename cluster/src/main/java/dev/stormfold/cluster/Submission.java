package dev.stormfold.cluster;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.board.Handover;
import dev.stormfold.core.board.Outcome;
import dev.stormfold.core.engine.Blueprint;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Shape;
import dev.stormfold.core.plan.Upkeep;
import dev.stormfold.core.state.StateDirectory;
import dev.stormfold.topologies.wiring.Wiring;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.Credentials;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.SubmitOptions;
import org.apache.storm.generated.TopologyInitialStatus;
import org.apache.storm.security.auth.ClientAuthUtils;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Takes one job to a cluster. It goes through the steps of {@link StormSubmitter} one by one, because the whole would
 * copy the client's settings, with their passwords, into the topology's.
 */
final class Submission {
    /** Storm makes file names and blob keys of it, on machines whose locale may know only ASCII. */
    private static final String NAME = "[A-Za-z0-9_][A-Za-z0-9_-]{0,99}";

    private static final Duration TO_UPLOAD = Duration.ofHours(1);
    private static final Duration TO_ACCEPT = Duration.ofSeconds(90);
    private static final Duration TO_WITHDRAW = Duration.ofSeconds(20);

    private final Cluster cluster;
    private final String name;
    private final Plan plan;
    private final String state;
    private final StormYaml yaml;
    private @Nullable ClusterJob submitted;

    /** Whether the submitted topology has been given the state, and can run without this client. */
    private boolean hasState;

    /** Refuses all that can be refused without a cluster. */
    Submission(Cluster cluster, String name, Plan given, StormYaml yaml) {
        if (!name.matches(NAME)) {
            throw JobException.invalid(Hints.quote(name) + " cannot name a topology\nUse up to 100 of A-Z, a-z, 0-9, _"
                    + " and -, as in --name " + suggestion(name) + ".");
        }
        this.cluster = cluster;
        this.name = name;
        this.yaml = yaml;
        // The job's own settings go first, so that the next mistake is known to be the file's.
        Wiring.settings(ClusterPlan.of(given, Map.of()));
        plan = ClusterPlan.of(given, yaml.settings());
        try {
            Wiring.settings(plan);
        } catch (JobException e) {
            throw JobException.invalid(yaml.source() + ": " + e.getMessage());
        }
        WorkerOptions.check(plan.storm());
        state = requireNonNull(plan.upkeep().state());
    }

    private static String suggestion(String name) {
        String plain = name.replaceAll("[^A-Za-z0-9_]+", "-").replaceAll("^-|-$", "");
        return plain.matches(NAME) ? plain : "sales";
    }

    ClusterJob send(Link link, TopologyJar jar) {
        makeWay(link);
        Capacity capacity = Capacity.of(link);
        capacity.requireSlots(ClusterPlan.workers(plan), 0);
        try {
            return plan.upkeep().fresh() ? startAfresh(link, jar, capacity) : start(link, jar, capacity);
        } catch (JobException | Link.Away e) {
            boolean interrupted = Thread.interrupted();
            if (submitted != null && !(interrupted && hasState)) {
                JobException failure = e instanceof Link.Away away ? away.explained() : (JobException) e;
                submitted.removeOrSay(link, hasState ? Outcome.failed(failure) : null, TO_WITHDRAW);
            }
            throw interrupted ? Pause.interrupted() : e;
        }
    }

    private ClusterJob start(Link link, TopologyJar jar, Capacity capacity) {
        try (Handover handover = Handover.afterAskingNimbus(plan)) {
            ClusterJob job = submit(link, jar, capacity, handover.prepare(() -> Wiring.topology(plan)));
            handover.to(job.id());
            hasState = true;
            Watch watch = new Watch(job, link);
            watch.awaitSlots(capacity, ClusterPlan.workers(plan));
            watch.awaitWorkers(null);
            return job;
        }
    }

    /** The topology is inactive until the cluster has accepted and placed it. Only then is the old state discarded. */
    private ClusterJob startAfresh(Link link, TopologyJar jar, Capacity capacity) {
        Shape shape = Wiring.shape(plan);
        Blueprint blueprint;
        ClusterJob job;
        Watch watch;
        try (Handover keepingOthersAway = Handover.afterAskingNimbus(keepingState())) {
            blueprint = Wiring.check(plan, shape);
            job = submit(link, jar, capacity, Wiring.topology(plan, shape));
            watch = new Watch(job, link);
            watch.awaitSlots(capacity, ClusterPlan.workers(plan));
        }
        try (Handover handover = Handover.afterAskingNimbus(plan)) {
            handover.prepare(() -> StateDirectory.prepare(plan, shape, blueprint.parts()));
            handover.to(job.id());
            link.tell(nimbus -> nimbus.activate(name));
            hasState = true;
            watch.awaitWorkers(null);
            return job;
        }
    }

    private Plan keepingState() {
        Upkeep now = plan.upkeep();
        return plan.withUpkeep(new Upkeep(state, false, now.shards(), now.refresh(), now.logic()));
    }

    /** Removes an earlier run on this state that is over. Refuses one that is not, and a name that is taken. */
    private void makeWay(Link link) {
        for (ClusterJob other : cluster.jobs(link)) {
            if (isOurState(other.synopsis().state())) {
                Outcome outcome = new Watch(other, link).glance().outcome();
                if (outcome == null) {
                    throw JobException.failed(
                            other.name().equals(name)
                                    ? "the name " + Hints.quote(name) + " is in use: this job is on the cluster already"
                                            + "\nWatch it with status, or end it with stop."
                                    : "the state in " + state + " is in use by the topology "
                                            + Hints.quote(other.name())
                                            + "\nStop that one first, or name another state directory.");
                }
                other.remove(link, outcome, TO_WITHDRAW);
            }
        }
        if (link.ask(Nimbus.Iface::getTopologySummaries).stream()
                .anyMatch(other -> other.get_name().equals(name))) {
            throw JobException.failed("the name " + Hints.quote(name) + " is in use by another topology"
                    + "\nStop that one, or give this one another with --name.");
        }
    }

    private boolean isOurState(@Nullable String other) {
        if (other == null || other.equals(state)) {
            return other != null;
        }
        try {
            // Another file system is not worth a connection, and has no links to see through.
            return !other.contains("://") && !state.contains("://") && Files.isSameFile(Path.of(other), Path.of(state));
        } catch (IOException notHere) {
            return false;
        }
    }

    private ClusterJob submit(Link link, TopologyJar jar, Capacity capacity, StormTopology topology) {
        Map<String, Object> settings = new HashMap<>(Wiring.settings(plan));
        Map<String, Object> all = yaml.withDefaults();
        all.putAll(settings);
        settings.putAll(StormSubmitter.prepareZookeeperAuthentication(all));
        String json = json(settings);
        capacity.requireRoomFor(topology, json);
        if (settings.get(Config.TOPOLOGY_CLASSPATH) == null) {
            jar.requireClassesOf(topology);
        }
        SubmitOptions options = new SubmitOptions(
                plan.upkeep().fresh() ? TopologyInitialStatus.INACTIVE : TopologyInitialStatus.ACTIVE);
        Map<String, String> credentials = credentials(all);
        if (!credentials.isEmpty()) {
            options.set_creds(new Credentials(credentials));
        }
        String uploaded = link.once(
                TO_UPLOAD, client -> StormSubmitter.submitJarAs(all, jar.file().toString(), null, client));
        String id = link.once(TO_ACCEPT, client -> {
            client.getClient().submitTopologyWithOpts(name, uploaded, json, Utils.addVersions(topology), options);
            return client.getClient().getTopologySummaryByName(name).get_id();
        });
        submitted = new ClusterJob(cluster, name, id, settings);
        return submitted;
    }

    private static String json(Map<String, Object> settings) {
        try {
            return new ObjectMapper().writeValueAsString(settings);
        } catch (JsonProcessingException e) {
            throw JobException.invalid("a Storm setting cannot be written as JSON: " + e.getOriginalMessage()
                    + "\nUse text, numbers, true, false, lists and maps.");
        }
    }

    private static Map<String, String> credentials(Map<String, Object> settings) {
        Map<String, String> credentials = new HashMap<>();
        try {
            ClientAuthUtils.getAutoCredentials(settings).forEach(plugin -> plugin.populateCredentials(credentials));
        } catch (RuntimeException | LinkageError e) {
            throw JobException.failed(
                    "cannot get the credentials that " + Config.TOPOLOGY_AUTO_CREDENTIALS + " asks for: "
                            + Hints.printable(String.valueOf(e.getMessage())),
                    e);
        }
        return credentials;
    }
}
