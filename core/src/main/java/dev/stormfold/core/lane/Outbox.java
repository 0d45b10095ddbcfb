package dev.stormfold.core.lane;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The sending end of a lane. It numbers messages, and keeps each until it and all earlier ones are confirmed, so that any
 * can be sent again. Storm's queues count tuples; this is what bounds them in bytes.
 *
 * <p>Silence may mean a dead worker or a slow one, and replays would only slow a slow one further. So a lane that hears
 * nothing sends probes, and replays just what a receiver says it lacks.
 */
public final class Outbox {
    private final int lane;
    private final long budget;
    private final int mostInFlight;
    private final NavigableMap<Long, Message> kept = new TreeMap<>();
    private final NavigableSet<Long> confirmedEarly = new TreeSet<>();
    private final NavigableSet<Long> lost = new TreeSet<>();
    private final NavigableSet<Long> toProbe = new TreeSet<>();
    private final Set<Long> probed = new HashSet<>();
    private boolean inDoubt;
    private long doubts;
    private long keptBytes;
    private long sentBytes;
    private boolean ended;

    // Each of these counts is at least the next.
    private long added;
    private long released;
    private long sent;
    private long settled;

    // As in TCP, a loss halves the messages in flight, once for all those that were in flight with it.
    private int window;
    private long halvedAt;

    /** The budget is in bytes. {@code mostInFlight} bounds the messages that weigh nothing, as a counter's do. */
    public Outbox(int lane, long budget, int mostInFlight) {
        this.lane = lane;
        this.budget = budget;
        this.mostInFlight = mostInFlight;
        window = mostInFlight;
    }

    /** Whether a new message could be sent now. */
    public boolean hasRoom() {
        return !ended && keptBytes < budget && kept.size() < window;
    }

    /** Numbers a message, which is not sent before it is {@linkplain #release released}. */
    public Message add(byte[] head, byte[] body, boolean last, long mark) {
        Message message = new Message(lane, added++, settled, last, mark, head, body);
        kept.put(message.number(), message);
        keptBytes += message.bytes();
        ended = last;
        return message;
    }

    /** Goes on from saved state, in which this many messages were confirmed. The kept ones are then added again. */
    public void startAt(long count, boolean hasEnded) {
        added = count;
        released = count;
        sent = count;
        settled = count;
        ended = hasEnded;
    }

    /** Lets the first {@code count} messages go, now that they are saved. */
    public void release(long count) {
        released = Math.max(released, count);
    }

    /** The message to send now: the lowest that was lost, or a probe, neither of which needs room, or the next new one. */
    public @Nullable Message poll() {
        Long number = lost.pollFirst();
        if (number == null && !toProbe.isEmpty()) {
            long doubtful = requireNonNull(toProbe.pollFirst());
            probed.add(doubtful);
            return Message.probe(lane, doubtful, settled);
        }
        if (number == null) {
            if (sent == released || sentBytes >= budget || sent - settled >= window) {
                return null;
            }
            number = sent++;
            sentBytes += requireNonNull(kept.get(number)).bytes();
        }
        // A stale copy of the receiver may have confirmed the earlier ones. This is how the live copy learns of it.
        Message message = requireNonNull(kept.get(number));
        return new Message(lane, number, settled, message.last(), message.mark(), message.head(), message.body());
    }

    public long added() {
        return added;
    }

    /** How many messages are confirmed, with no gap. */
    public long settled() {
        return settled;
    }

    public boolean hasEnded() {
        return ended;
    }

    /** The messages that are not settled, in order. */
    public Collection<Message> kept() {
        return Collections.unmodifiableCollection(kept.values());
    }

    public void confirm(long number) {
        if (number < settled || number >= released) {
            return;
        }
        confirmedEarly.add(number);
        probeTheRest();
        lost.remove(number);
        toProbe.remove(number);
        probed.remove(number);
        while (confirmedEarly.remove(settled)) {
            int bytes = requireNonNull(kept.remove(settled)).bytes();
            keptBytes -= bytes;
            sentBytes -= settled < sent ? bytes : 0;
            sent = Math.max(sent, ++settled);
            window = Math.min(mostInFlight, window + 1);
        }
    }

    /** Confirms the first {@code count} messages, as far as they are released. */
    public void confirmFirst(long count) {
        while (settled < Math.min(count, released)) {
            confirm(settled);
        }
    }

    public boolean awaitsAnswers() {
        return sent > settled;
    }

    /** Probes for the oldest message, and for each of the others in turn. That is cheap, however long the silence. */
    public void doubt() {
        if (awaitsAnswers()) {
            inDoubt = true;
            probe(settled);
            probe(settled + doubts++ % (sent - settled));
        }
    }

    /** Takes a receiver's answer that it lacks a message. Others may say so too, but it goes again only once. Returns whether it does. */
    public boolean lacked(long number) {
        if (!probed.remove(number)) {
            return false;
        }
        probeTheRest();
        toProbe.remove(number);
        lost.add(number);
        if (number >= halvedAt) {
            window = (int) Math.max(1, (sent - settled) / 2);
            halvedAt = sent;
        }
        return true;
    }

    /** The silence is over, and whatever caused it may have swallowed more. */
    private void probeTheRest() {
        if (inDoubt) {
            inDoubt = false;
            LongStream.range(settled, sent).forEach(this::probe);
        }
    }

    private void probe(long number) {
        if (!confirmedEarly.contains(number)) {
            toProbe.add(number);
        }
    }
}
