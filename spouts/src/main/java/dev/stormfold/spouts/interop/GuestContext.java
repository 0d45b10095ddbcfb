package dev.stormfold.spouts.interop;

import com.codahale.metrics.Counter;
import com.codahale.metrics.Gauge;
import com.codahale.metrics.Histogram;
import com.codahale.metrics.Meter;
import com.codahale.metrics.MetricSet;
import com.codahale.metrics.Timer;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Fields;

/**
 * What a hosted spout sees of its topology: it has a task for each lane, however many tasks run those lanes, and it has
 * the streams that it declared. Its metrics are reported as its host's.
 */
final class GuestContext extends TopologyContext {
    private final TopologyContext host;
    private final Set<String> streams;
    private final String prefix;

    @SuppressWarnings("NullAway") // There is no registry here, since the host's is used.
    GuestContext(TopologyContext host, Map<String, Object> settings, ForeignSpout foreign, int lane, int lanes) {
        super(
                host.getRawTopology(),
                settings,
                components(host, lanes),
                tasks(host, lanes),
                fields(host, foreign),
                host.getBlobToLastKnownVersion(),
                host.getStormId(),
                host.getCodeDir(),
                host.getPIDDir(),
                firstTask(host) + lane,
                host.getThisWorkerPort(),
                host.getThisWorkerTasks(),
                Map.of(),
                Map.of(),
                new HashMap<>(),
                new HashMap<>(),
                new AtomicBoolean(),
                null);
        this.host = host;
        this.streams = foreign.fields().keySet();
        // A task that runs several lanes must keep their metrics apart.
        this.prefix = host.getComponentTasks(host.getThisComponentId()).size() < lanes ? "lane-" + lane + "-" : "";
    }

    /** Its tasks are numbered past all the real ones. */
    private static int firstTask(TopologyContext host) {
        return Collections.max(host.getTaskToComponent().keySet()) + 1;
    }

    private static Map<Integer, String> components(TopologyContext host, int lanes) {
        Map<Integer, String> components = new HashMap<>(host.getTaskToComponent());
        components.values().removeIf(host.getThisComponentId()::equals);
        ownTasks(host, lanes).forEach(task -> components.put(task, host.getThisComponentId()));
        return components;
    }

    private static Map<String, List<Integer>> tasks(TopologyContext host, int lanes) {
        Map<String, List<Integer>> tasks = new HashMap<>();
        host.getComponentIds().forEach(component -> tasks.put(component, host.getComponentTasks(component)));
        tasks.put(host.getThisComponentId(), ownTasks(host, lanes));
        return tasks;
    }

    private static List<Integer> ownTasks(TopologyContext host, int lanes) {
        return IntStream.range(firstTask(host), firstTask(host) + lanes).boxed().toList();
    }

    private static Map<String, Map<String, Fields>> fields(TopologyContext host, ForeignSpout foreign) {
        Map<String, Map<String, Fields>> all = new HashMap<>();
        for (String component : host.getComponentIds()) {
            Map<String, Fields> streams = new HashMap<>();
            if (component.equals(host.getThisComponentId())) {
                foreign.fields().forEach((stream, names) -> streams.put(stream, new Fields(names)));
            } else {
                host.getComponentStreams(component)
                        .forEach(stream -> streams.put(stream, host.getComponentOutputFields(component, stream)));
            }
            all.put(component, streams);
        }
        return all;
    }

    @Override
    public Set<String> getComponentStreams(String component) {
        return component.equals(getThisComponentId()) ? streams : super.getComponentStreams(component);
    }

    @Override
    public Object getResource(String name) {
        return host.getResource(name);
    }

    @Override
    public ExecutorService getSharedExecutor() {
        return host.getSharedExecutor();
    }

    @Override
    public Timer registerTimer(String name) {
        return host.registerTimer(prefix + name);
    }

    @Override
    public Histogram registerHistogram(String name) {
        return host.registerHistogram(prefix + name);
    }

    @Override
    public Meter registerMeter(String name) {
        return host.registerMeter(prefix + name);
    }

    @Override
    public Counter registerCounter(String name) {
        return host.registerCounter(prefix + name);
    }

    @Override
    public <T> Gauge<T> registerGauge(String name, Gauge<T> gauge) {
        return host.registerGauge(prefix + name, gauge);
    }

    @Override
    public void registerMetricSet(String name, MetricSet set) {
        host.registerMetricSet(prefix + name, set);
    }
}
