package dev.stormfold.spouts.kafka;

import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.apache.storm.kafka.spout.subscription.ManualPartitioner;
import org.apache.storm.task.TopologyContext;

/**
 * Deals out each topic's partitions in turn, from a place that the topic's name decides. So a partition keeps its reader
 * whatever is added, whereas Storm's round robin moves it. It serves the stock spout as well.
 */
public final class StablePartitioner implements ManualPartitioner {
    @Override
    public Set<TopicPartition> getPartitionsForThisTask(List<TopicPartition> all, TopologyContext context) {
        int tasks = context.getComponentTasks(context.getThisComponentId()).size();
        return share(all, context.getThisTaskIndex(), tasks);
    }

    static Set<TopicPartition> share(Collection<TopicPartition> all, int reader, int readers) {
        return all.stream().filter(one -> readerOf(one, readers) == reader).collect(toSet());
    }

    /** Saved state depends on this rule. */
    static int readerOf(TopicPartition partition, int readers) {
        return Math.floorMod((long) partition.topic().hashCode() + partition.partition(), readers);
    }
}
