package dev.stormfold.integration.interop;

import static org.assertj.core.api.Assertions.fail;

import dev.stormfold.topologies.Update;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;

/** What the tests of this package share. */
final class Parts {
    private Parts() {}

    /** A list that a component's copies and the test all see. */
    record Log<T>(String id) implements Serializable {
        private static final Map<String, Queue<Object>> ALL = new ConcurrentHashMap<>();

        Log() {
            this(UUID.randomUUID().toString());
        }

        @SuppressWarnings("unchecked")
        Queue<T> entries() {
            return (Queue<T>) ALL.computeIfAbsent(id, any -> new ConcurrentLinkedQueue<>());
        }

        void add(T entry) {
            entries().add(entry);
        }
    }

    /** An ordinary bolt. It fails as many tuples as it is told to, and logs and acks the rest. */
    static final class Recorder extends BaseRichBolt {
        final Log<List<Object>> taken = new Log<>();
        private int failures;
        private transient OutputCollector collector;

        Recorder(int failures) {
            this.failures = failures;
        }

        @Override
        public void prepare(Map<String, Object> settings, TopologyContext context, OutputCollector collector) {
            this.collector = collector;
        }

        @Override
        public void execute(Tuple tuple) {
            if (failures-- > 0) {
                collector.fail(tuple);
            } else {
                taken.add(tuple.getValues());
                collector.ack(tuple);
            }
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }

    static <K, R> Consumer<List<Update<K, R>>> into(Map<K, R> table) {
        return updates -> updates.forEach(update -> table.compute(update.key(), (key, old) -> update.value()));
    }

    static void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(90);
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() > deadline) {
                fail("gave up waiting for " + what);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
    }
}
