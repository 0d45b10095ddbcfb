package dev.stormfold.spouts.kafka;

import dev.stormfold.core.run.Run;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.jspecify.annotations.Nullable;

/**
 * Tells a consumer group how far a lane has come, so that the usual tools show its lag. Nothing depends on that, so a
 * commit that fails is only tried again. The fetcher's thread commits.
 */
final class GroupOffsets {
    private static final long PERIOD_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** A broker forgets offsets that are not committed for some days. */
    private static final long RENEWAL_NANOS = TimeUnit.HOURS.toNanos(1);

    private final KafkaSource source;
    private final @Nullable String group;
    private final Run run;
    private final Map<TopicPartition, OffsetAndMetadata> reached = new HashMap<>();
    private Map<TopicPartition, OffsetAndMetadata> sent = Map.of();
    private @Nullable KafkaFuture<Void> answer;
    private long sentAt = System.nanoTime();
    private boolean complained;

    GroupOffsets(KafkaSource source, Run run) {
        this.source = source;
        this.group = source.groupId();
        this.run = run;
    }

    /** Any thread may call this. */
    synchronized void reached(Collection<Cursor> cursors) {
        for (Cursor cursor : cursors) {
            if (cursor.isDeleted()) {
                reached.remove(cursor.partition());
            } else {
                reached.put(cursor.partition(), cursor.offset());
            }
        }
    }

    private synchronized Map<TopicPartition, OffsetAndMetadata> offsets() {
        return Map.copyOf(reached);
    }

    /** Never waits. */
    void commitSoon(Catalog catalog) throws InterruptedException {
        if (System.nanoTime() - sentAt > PERIOD_NANOS && (answer == null || answer.isDone())) {
            awaitAnswer();
            send(catalog);
        }
    }

    void commitAndWait(Catalog catalog) throws InterruptedException {
        awaitAnswer();
        send(catalog);
        awaitAnswer();
    }

    private void send(Catalog catalog) {
        Map<TopicPartition, OffsetAndMetadata> offsets = offsets();
        boolean wanted = !offsets.equals(sent) || System.nanoTime() - sentAt > RENEWAL_NANOS;
        if (group != null && wanted && !offsets.isEmpty()) {
            answer = catalog.commit(group, offsets);
            sent = offsets;
            sentAt = System.nanoTime();
        }
    }

    private void awaitAnswer() throws InterruptedException {
        try {
            if (answer != null) {
                answer.get();
            }
        } catch (ExecutionException e) {
            sent = Map.of();
            if (!(e.getCause() instanceof RetriableException) && !complained) {
                complained = true;
                String reason = e.getCause() instanceof UnknownMemberIdException
                        ? "other consumers are using it"
                        : source.brokers().reason(e);
                run.notice("the group " + group + " will not show this job's lag: " + reason);
            }
        }
        answer = null;
    }
}
