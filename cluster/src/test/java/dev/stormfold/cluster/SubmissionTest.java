package dev.stormfold.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.stormfold.core.JobException;
import dev.stormfold.core.board.Board;
import dev.stormfold.core.board.Handover;
import dev.stormfold.core.board.Outcome;
import dev.stormfold.core.run.Counts;
import dev.stormfold.core.run.Summary;
import dev.stormfold.core.run.Tuning;
import dev.stormfold.topologies.Job;
import dev.stormfold.topologies.Reducers;
import dev.stormfold.topologies.Sink;
import dev.stormfold.topologies.Sinks;
import dev.stormfold.topologies.Sources;
import dev.stormfold.topologies.wiring.Wiring;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All that can go wrong before a worker runs, against a Nimbus that has none. */
class SubmissionTest {
    private static final Summary SUMMARY = new Summary(List.of(Counts.ZERO), 3, 0);

    @TempDir
    static Path jars;

    @TempDir
    Path directory;

    private final List<String> notices = new CopyOnWriteArrayList<>();
    private FakeNimbus nimbus;
    private Cluster cluster;
    private Path state;
    private Job job;

    @BeforeAll
    static void makeJars() throws IOException {
        Set<String> names = new TreeSet<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path root = Path.of(entry);
            if (entry.endsWith(".jar")) {
                try (ZipFile jar = new ZipFile(entry)) {
                    jar.stream().forEach(file -> names.add(file.getName()));
                }
            } else if (Files.isDirectory(root)) {
                try (Stream<Path> files = Files.walk(root)) {
                    files.forEach(file -> names.add(root.relativize(file).toString()));
                }
            }
        }
        names.removeIf(name -> !name.matches("dev/stormfold/.*\\.class"));
        writeJar("whole.jar", names);
        names.removeIf(name -> name.contains("SubmissionTest"));
        writeJar("stormfold.jar", names);
    }

    private static void writeJar(String name, Set<String> entries) throws IOException {
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(jars.resolve(name)))) {
            for (String entry : entries) {
                jar.putNextEntry(new ZipEntry(entry));
            }
        }
    }

    @BeforeEach
    void start() throws Exception {
        nimbus = new FakeNimbus();
        cluster = cluster("");
        state = directory.resolve("state");
        job = counting(Sinks.csv(directory.resolve("out.csv"))).state(state);
    }

    @AfterEach
    void stop() {
        nimbus.close();
    }

    private Cluster cluster(String yaml) throws IOException {
        return Cluster.configured(Files.writeString(directory.resolve("storm.yaml"), yaml))
                .withNimbus(nimbus.address())
                .withJar(jars.resolve("whole.jar"))
                .onNotice(notices::add);
    }

    private static Job counting(Sink sink) {
        return Job.read(Sources.counter(10))
                .map(n -> n % 3, n -> n)
                .reduce(Reducers.count())
                .write(sink)
                .named("sales")
                .setting(Tuning.START_SECONDS, 0);
    }

    /** Puts the job on the cluster under a name, as another client would have. */
    private Board running(String name) throws IOException {
        nimbus.topologies.put(name, new ObjectMapper().writeValueAsString(job.settings()));
        try (Handover handover = Handover.begin(job.plan())) {
            handover.prepare(() -> Wiring.topology(job.plan()));
            return handover.to(name + "-1");
        }
    }

    /** Also when asked to start afresh, it leaves the state and the cluster as they were. */
    private void assertRefused(Cluster to, Job refused, String... words) throws IOException {
        if (!Files.exists(state)) {
            Wiring.prepare(job.plan());
        }
        byte[] manifest = Files.readAllBytes(state.resolve("stormfold.manifest"));
        Set<String> before = Set.copyOf(nimbus.topologies.keySet());

        assertThatThrownBy(() -> to.submit(refused.fresh()))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll(words);

        assertThat(state.resolve("stormfold.manifest")).hasBinaryContent(manifest);
        assertThat(nimbus.topologies.keySet()).isEqualTo(before);
    }

    @Test
    void refusesWhatMakesNoSenseOnACluster() throws IOException {
        assertRefused(cluster, counting(Sinks.stdout()).state(state), "cannot write to stdout");
        assertRefused(cluster, counting(Sinks.csv(directory.resolve("out.csv"))), "needs state");
        assertRefused(cluster, job.named("sales.v2"), "cannot name a topology", "--name sales-v2");
        assertRefused(cluster, job.setting("topology.workers", "two"), "\"topology.workers\" is wrong");
        assertRefused(
                cluster("topology.acker.executors: 0"), job, "storm.yaml: topology.acker.executors must be at least 1");
        assertThat(nimbus.calls).isEmpty();
    }

    @Test
    void refusesOptionsThatWouldKillEveryWorker() throws IOException {
        String own = "topology.worker.childopts";
        assertRefused(cluster, job.setting(own, "-Xss1m -Xbad"), own + ": Unrecognized option: -Xbad");
        assertRefused(cluster, job.setting(own, List.of("-Da=b", "-Xmx2gb")), "Invalid maximum heap size: -Xmx2gb");
        assertRefused(cluster("topology.worker.gc.childopts: -XX:+UseG2GC"), job, "gc.childopts", "UseG2GC");
        assertThat(nimbus.calls).isEmpty();
    }

    @Test
    void passesOptionsThatOnlyAWorkerCanJudge() {
        Path log = directory.resolve("gc.log");
        for (String options : List.of(
                "-Xmx900g -XX:+AlwaysPreTouch -Xms%HEAP-MEM%m -javaagent:/opt/agent.jar -Xloggc:" + log,
                "-XX:+OfALaterJava -XX:+IgnoreUnrecognizedVMOptions")) {
            assertThatThrownBy(() -> cluster.submit(job.setting("topology.worker.childopts", options)))
                    .hasMessageContaining("have not all started");
        }
        assertThat(log).doesNotExist();
    }

    @Test
    void refusesWhatTheClusterHasNoRoomFor() throws IOException {
        nimbus.slots = 0;
        assertRefused(cluster, job, "no supervisor");
        nimbus.topologies.put("theirs", "{}");
        nimbus.slots = 2;
        assertRefused(cluster, job, "no free slot: all 2 are in use");
        nimbus.slots = 5;
        assertRefused(cluster, job.workers(4), "only 3 of the cluster's 5 slots are free", "--workers 3");
        assertRefused(cluster, job.setting("note", "x".repeat(1 << 20)), "Nimbus accepts 1024", "max_buffer_size");
        assertThat(nimbus.calls).doesNotContain("beginFileUpload");
    }

    @Test
    void withdrawsWhatNimbusRefusesOrCannotPlace() throws IOException {
        nimbus.settings = "{\"storm.scheduler\": \"org.apache.storm.scheduler.resource.ResourceAwareScheduler\"}";
        nimbus.refusal = "Not enough resources to schedule";
        assertRefused(cluster, job.workers(9), "cannot place the job: Not enough resources");
        assertThat(nimbus.calls).contains("submitTopologyWithOpts").doesNotContain("activate");

        nimbus.answers.put("submitTopologyWithOpts", arguments -> {
            throw new InvalidTopologyException("more than 1 workers");
        });
        assertRefused(cluster, job, "Nimbus refused the job: more than 1 workers");
    }

    @Test
    void refusesAJarThatLacksAClassOfTheJob() throws IOException {
        assertRefused(
                cluster.withJar(jars.resolve("stormfold.jar")),
                job,
                "lacks the class " + getClass().getName());
        assertRefused(cluster.withJar(jars.resolve("none.jar")), job, "cannot read the jar", "no such file");
    }

    @Test
    void refusesANameOrAStateThatIsInUse() throws IOException {
        nimbus.topologies.put("theirs", "{}");
        assertRefused(cluster, job.named("theirs"), "\"theirs\" is in use by another topology");
        running("sales");
        assertRefused(cluster, job, "this job is on the cluster already");
        Path link = Files.createSymbolicLink(directory.resolve("link"), state);
        assertRefused(cluster, job.named("again").state(link), "is in use by the topology \"sales\"");
    }

    @Test
    void removesAJobWhoseWorkersNeverStartOrDieAtOnce() {
        assertThatThrownBy(() -> cluster.submit(job))
                .hasMessageContainingAll("have not all started", "workers-artifacts/sales-1");
        assertThat(nimbus.topologies).isEmpty();

        nimbus.error =
                "java.lang.RuntimeException: wrapped\n\tat a.B.c(B.java)\nCaused by: java.lang.NoClassDefFoundError: a/D\n\tat a";
        assertThatThrownBy(() -> cluster.submit(job.named("other").state(directory.resolve("other"))))
                .hasMessageStartingWith(
                        "a worker died as it started: java.lang.NoClassDefFoundError: a/D (in the worker at node7:6700")
                .hasMessageNotContaining("\tat");
        assertThat(nimbus.topologies).isEmpty();
    }

    @Test
    void sendsTheFilesTopologySettingsUnderTheJobsAndNoneOfItsOthers() throws IOException {
        Cluster configured = cluster("""
                topology.workers: 3
                topology.priority: 7
                topology.message.timeout.secs: 99
                nimbus.thrift.tls.client.keystore.password: hunter2
                """);
        assertThatThrownBy(() -> configured.submit(job.setting("topology.priority", 8)))
                .hasMessageContaining("have not all started");

        assertThat(Utils.parseJson(nimbus.submittedSettings))
                .containsEntry("topology.workers", 3)
                .containsEntry("topology.priority", 8)
                .containsEntry("topology.message.timeout.secs", 99);
        assertThat(nimbus.submittedSettings).doesNotContain("hunter2", "nimbus.");
        assertThat(notices).contains("the scheduler has given the job 2 workers, not 3");
    }

    @Test
    void leavesOtherTopologiesAlone() throws IOException {
        nimbus.topologies.put("theirs", "{}");
        running("sales");

        assertThat(cluster.list()).extracting(Status::name).containsExactly("sales");
        assertThatThrownBy(() -> cluster.job("theirs")).hasMessageContaining("is not a Stormfold job");
        assertThatThrownBy(() -> cluster.job("sale")).hasMessageContaining("Did you mean \"sales\"?");
    }

    @Test
    void findsAJobByTheIdThatAStateInUseNames() throws IOException {
        running("sales");
        assertThat(cluster.job("sales-1").name()).isEqualTo("sales");

        nimbus.topologies.put("sales-1", nimbus.topologies.get("sales"));
        assertThat(cluster.job("sales-1").id()).isEqualTo("sales-1-1");
    }

    @Test
    void stopsAJobThatDoesNotDrainAndSaysSo() throws IOException {
        Board board = running("sales");

        assertThat(cluster.job("sales").stop(Duration.ofMillis(1))).isEmpty();

        assertThat(board.outcome().isStopped()).isTrue();
        assertThat(nimbus.topologies).isEmpty();
        assertThat(notices).singleElement().asString().contains("without draining it: it took more than");
    }

    @Test
    void showsAndStopsAJobWhoseStateItCannotSee() throws IOException {
        running("sales");
        Files.move(state, directory.resolve("elsewhere"));

        Status status = cluster.job("sales").status();
        assertThat(status.state()).isEqualTo(Status.State.ACTIVE);
        assertThat(status.workers()).hasSize(2);
        assertThat(status.remark()).contains("sees no reports");

        assertThat(cluster.job("sales").stop()).isEmpty();
        assertThat(nimbus.topologies).isEmpty();
        assertThat(state).doesNotExist();
    }

    @Test
    void waitsThroughNimbussAbsence() throws IOException {
        Board board = running("sales");
        ClusterJob running = cluster.onNotice(line -> {
                    notices.add(line);
                    if (nimbus.answers.isEmpty()) {
                        board.end(Outcome.done(SUMMARY));
                    }
                    nimbus.answers.clear();
                })
                .job("sales");
        nimbus.answers.put("getLeader", arguments -> {
            throw new TTransportException("down");
        });

        assertThat(running.await()).isEqualTo(SUMMARY);

        assertThat(notices).hasSize(2).last().isEqualTo("Nimbus answers again");
        assertThat(nimbus.topologies).isEmpty();
    }

    @Test
    void makesWayPastAnEarlierRunThatIsOver() throws IOException {
        running("earlier").end(Outcome.done(SUMMARY));
        assertThat(cluster.job("earlier").status().summary()).isEqualTo(SUMMARY);
        nimbus.slots = 2;

        assertThatThrownBy(() -> cluster.submit(job)).hasMessageContaining("have not all started");
        assertThat(nimbus.topologies).isEmpty();
    }
}
