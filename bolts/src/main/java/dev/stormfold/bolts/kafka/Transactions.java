package dev.stormfold.bolts.kafka;

import dev.stormfold.core.JobException;
import dev.stormfold.core.kafka.Brokers;
import dev.stormfold.core.output.Schema;
import dev.stormfold.core.run.Run;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.jspecify.annotations.Nullable;

/**
 * Gets each refresh into a topic exactly once. A transaction holds the records and a {@link Session.Mark} of how far they
 * go. After any failure, nothing is assumed: a new session fences the old one, reads the mark, and writes what is past it.
 */
final class Transactions {
    /** Brokers forget a mark, and a producer, that are not used for some days. */
    private static final long RENEWAL_MICROS = TimeUnit.HOURS.toMicros(1);

    private static final long FIRST_BACK_OFF_MICROS = 250_000;
    private static final long MOST_BACK_OFF_MICROS = 4_000_000;
    private static final int MOST_ABORTS = 5;

    /** Writes the records of the refreshes after a given one. */
    interface Content {
        void write(long after, RecordWriter.Receiver topic);
    }

    private final Brokers brokers;
    private final String topic;
    private final Schema schema;
    private final Run run;
    private volatile @Nullable Session session;
    private volatile boolean closed;

    /** The last refresh that the topic is known to have. */
    private long published;

    /** Whether records of this writer are in the topic, from this process or an earlier one. */
    private boolean hasWritten;

    private boolean hasMarked;
    private boolean hasLooked;
    private long markedAt;
    private long retryAt = Long.MIN_VALUE;
    private long backOff;
    private int aborts;

    Transactions(Brokers brokers, String topic, Schema schema, Run run) {
        this.brokers = brokers;
        this.topic = topic;
        this.schema = schema;
        this.run = run;
        run.onClose(() -> {
            closed = true;
            endSession();
        });
    }

    /** Says that later refreshes make sense only on top of those that the topic has taken. */
    void markWritten() {
        hasWritten = true;
    }

    boolean hasWritten() {
        return hasWritten;
    }

    /** With nothing to write, it still takes the topic over at the start, and renews its mark. That never has to wait. */
    boolean keepAlive() {
        if (!hasMarked || run.surroundings().now() - markedAt > RENEWAL_MICROS) {
            publish(0, 0, (after, records) -> {});
        }
        return true;
    }

    /**
     * Brings the topic up to a refresh. Returns false if that must be tried again.
     *
     * @param bytes about how much there is to write, if that is a lot
     */
    boolean publish(long refresh, long bytes, Content content) {
        if (run.surroundings().now() < retryAt) {
            return false;
        }
        try {
            attempt(refresh, bytes, content);
        } catch (KafkaException | IllegalStateException e) {
            endSession();
            recover(e);
            return false;
        } finally {
            if (closed) {
                endSession();
            }
        }
        if (backOff > 0) {
            run.notice(brokers.name() + " is back; writing " + topic);
        }
        backOff = 0;
        aborts = 0;
        return true;
    }

    private void attempt(long refresh, long bytes, Content content) {
        Session open = session;
        if (open == null) {
            open = new Session(brokers, topic, schema);
            session = open;
        }
        if (!open.hasFenced()) {
            // A look before fencing, so that a stale copy leaves the live one alone.
            boolean unused = open.isUnused();
            if (unused && hasWritten) {
                throw deleted();
            }
            open.createTopicIfMissing();
            Session.Mark mark = open.peek();
            learn(mark);
            if (!hasLooked
                    && !unused
                    && !hasWritten
                    && (mark == null || !mark.writer().equals(schema.writer()))) {
                run.notice("the topic " + topic + " has been written before, and its old rows stay unless this run"
                        + " writes the same keys; for this result alone, use a new topic");
            }
            hasLooked = true;
            if (refresh > 0 && published >= refresh) {
                return;
            }
            learn(open.fence(bytes));
        }
        if (refresh > 0 && published >= refresh) {
            return;
        }
        if (open.hasLostTopic() && hasWritten) {
            throw deleted();
        }
        long after = published;
        long upTo = Math.max(refresh, after);
        open.commit(new Session.Mark(schema.writer(), upTo), records -> content.write(after, records));
        published = upTo;
        hasMarked = true;
        markedAt = run.surroundings().now();
    }

    private JobException deleted() {
        return JobException.failed("cannot go on writing " + topic + " on " + brokers.name()
                + ": the topic has been deleted since the job wrote to it"
                + "\nStart again with --fresh, which fills it anew.");
    }

    private void learn(Session.@Nullable Mark mark) {
        if (mark == null) {
            return;
        }
        if (mark.writer().equals(schema.writer())) {
            published = Math.max(published, mark.refresh());
        } else if (hasMarked || hasWritten) {
            throw JobException.failed("another run has taken over the topic " + topic + " on " + brokers.name()
                    + "\nIf both are to write there, give each its own name or transactional.id."
                    + " To take it back, start again with --fresh.");
        }
    }

    private void recover(RuntimeException thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof RetriableException) {
                if (backOff == 0) {
                    run.notice(brokers.name() + " is away; writing " + topic + " will go on when it is back");
                }
                backOff = Math.max(FIRST_BACK_OFF_MICROS, Math.min(2 * backOff, MOST_BACK_OFF_MICROS));
                retryAt = run.surroundings().now() + backOff;
                return;
            }
            if (isAbort(cause)) {
                if (++aborts < MOST_ABORTS) {
                    return;
                }
                throw JobException.failed(brokers.name() + " aborted " + aborts + " transactions in a row on " + topic
                        + ": " + brokers.reason(thrown)
                        + "\nStop whatever else uses this transactional.id, or raise transaction.timeout.ms.");
            }
        }
        throw brokers.cannot("write " + topic, thrown);
    }

    /** Being fenced is among them, since that is also how a transaction that outlasts an outage ends. */
    private static boolean isAbort(Throwable cause) {
        return cause instanceof ApplicationRecoverableException
                || cause instanceof TransactionAbortableException
                || cause instanceof InvalidTxnStateException
                || cause instanceof OutOfOrderSequenceException;
    }

    private void endSession() {
        Session open = session;
        session = null;
        if (open != null) {
            open.close();
        }
    }
}
