package dev.stormfold.local;

import static dev.stormfold.topologies.Reducers.count;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Upkeep;
import dev.stormfold.core.run.Guard;
import dev.stormfold.topologies.Job;
import dev.stormfold.topologies.Sinks;
import dev.stormfold.topologies.Sources;
import dev.stormfold.topologies.wiring.Wiring;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.daemon.nimbus.Nimbus;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.WorkerResources;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.networktopography.DNSToSwitchMapping;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.INimbus;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.resource.ResourceAwareScheduler;
import org.apache.storm.scheduler.resource.normalization.ResourceMetrics;
import org.apache.storm.utils.ServerUtils;
import org.apache.storm.utils.ThriftTopologyUtils;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Puts what a job declares to Storm's own resource-aware scheduler, on supervisors with Storm's default capacity. */
class SchedulingTest {
    private static final Job JOB = Job.read(Sources.counter(10))
            .map(n -> n % 3, n -> n)
            .reduce(count())
            .write(Sinks.stdout());

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 8, 16})
    void aJobGetsItsWorkersAndEachItsHeap(int workers) throws Exception {
        Job job = JOB.workers(workers);

        Collection<WorkerResources> placed = schedule(wire(job), job.settings(), Map.of());

        assertThat(placed).hasSize(workers).allSatisfy(worker -> {
            assertThat(worker.get_mem_on_heap()).isBetween(1792.0, 2048.0);
            assertThat(worker.get_cpu()).isBetween(1.0, 200.0);
        });
    }

    @ParameterizedTest
    @CsvSource({"2,1", "2,3", "1,4", "4,2"})
    void soDoesOneThatIsRebalanced(int before, int after) throws Exception {
        Job job = JOB.workers(before).setting(Guard.WORKER_MEMORY, 1000);
        StormTopology topology = wire(job);

        assertThat(schedule(topology, job.settings(), Wiring.executors(topology, after)))
                .hasSize(after)
                .allSatisfy(worker -> assertThat(worker.get_mem_on_heap()).isBetween(875.0, 1000.0));
    }

    @Test
    void workersGetTheirHeapAndACollectorUnlessTheUserChose() {
        assertThat(options(JOB.workers(2))).contains("-Xmx2048m", "-XX:+UseParallelGC");
        assertThat(options(JOB.setting(Guard.WORKER_MEMORY, 512))).contains("-Xmx512m");
        assertThat(options(JOB.workers(2).setting(Config.TOPOLOGY_WORKER_CHILDOPTS, List.of("-Xmx3g", "-XX:+UseG1GC"))))
                .doesNotContain("-Xmx", "GC");
        assertThat(options(JOB.workers(2).setting(Config.TOPOLOGY_WORKER_GC_CHILDOPTS, "-XX:+UseZGC")))
                .contains("-Xmx2048m", "-XX:+UseZGC")
                .doesNotContain("Parallel");
        assertThatThrownBy(() -> JOB.setting(Guard.WORKER_MEMORY, "4g").settings())
                .hasMessageStartingWith("stormfold.worker.memory must be a number of MiB");
    }

    private static String options(Job job) {
        return (String) job.settings().get(Config.TOPOLOGY_WORKER_GC_CHILDOPTS);
    }

    private static StormTopology wire(Job job) {
        Plan plan = job.plan().withUpkeep(new Upkeep("/state", false, 0, Upkeep.REFRESH, ""));
        return Wiring.inMemory(plan, Wiring.shape(plan));
    }

    private static Collection<WorkerResources> schedule(
            StormTopology topology, Map<String, Object> settings, Map<String, Integer> threads) throws Exception {
        Map<String, Object> conf = new HashMap<>(Utils.readDefaultConfig());
        conf.putAll(settings);
        conf.put(Config.TOPOLOGY_NAME, "job");
        Nimbus.setUpAckerExecutorConfigs(
                "job", conf, new HashMap<>(conf), ServerUtils.getEstimatedWorkerCountForRasTopo(conf, topology));
        StormTopology whole = StormCommon.systemTopology(conf, topology);
        Map<ExecutorDetails, String> executors = new HashMap<>();
        for (String name : ThriftTopologyUtils.getComponentIds(whole)) {
            int count = threads.getOrDefault(
                    name, ThriftTopologyUtils.getComponentCommon(whole, name).get_parallelism_hint());
            for (int i = 0; i < count; i++) {
                executors.put(new ExecutorDetails(executors.size() + 1, executors.size() + 1), name);
            }
        }
        Map<String, SupervisorDetails> supervisors = new HashMap<>();
        for (int i = 0; i < 8; i++) {
            Map<String, Double> capacity =
                    Map.of(Config.SUPERVISOR_MEMORY_CAPACITY_MB, 4096.0, Config.SUPERVISOR_CPU_CAPACITY, 400.0);
            supervisors.put("s" + i, new SupervisorDetails("s" + i, "host" + i, null, List.of(1, 2, 3, 4), capacity));
        }
        Topologies topologies = new Topologies(new TopologyDetails("job", conf, topology, 0, executors, 0, "user"));
        StormMetricsRegistry metrics = new StormMetricsRegistry();
        INimbus nimbus = new Nimbus.StandaloneINimbus();
        // Racks are told by host, and these have no addresses to look up.
        conf.put(Config.STORM_NETWORK_TOPOGRAPHY_PLUGIN, OneRack.class.getName());
        Cluster cluster =
                new Cluster(nimbus, new ResourceMetrics(metrics), supervisors, new HashMap<>(), topologies, conf);
        ResourceAwareScheduler scheduler = new ResourceAwareScheduler();
        scheduler.prepare(conf, metrics);
        try {
            scheduler.schedule(topologies, cluster);
        } finally {
            scheduler.cleanup();
        }
        assertThat(cluster.getStatus("job")).startsWith("Running");
        return cluster.getAssignmentById("job").getScheduledResources().values();
    }

    public static final class OneRack implements DNSToSwitchMapping {
        @Override
        public Map<String, String> resolve(List<String> hosts) {
            Map<String, String> racks = new HashMap<>();
            hosts.forEach(host -> racks.put(host, "rack"));
            return racks;
        }
    }
}
