package dev.stormfold.core.lane;

import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The sending end of a lane. It numbers messages, and keeps each until it and all earlier ones are confirmed, so that any
 * can be sent again. Storm's queues count tuples; this is what bounds them in bytes.
 */
public final class Outbox {
    private final int lane;
    private final long budget;
    private final int mostInFlight;
    private final NavigableMap<Long, Message> kept = new TreeMap<>();
    private final NavigableSet<Long> confirmedEarly = new TreeSet<>();
    private final NavigableSet<Long> lost = new TreeSet<>();
    private long keptBytes;
    private long next;
    private long settled;
    private boolean ended;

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

    /** Whether a new message may be added now. */
    public boolean hasRoom() {
        return !ended && keptBytes < budget && kept.size() < window;
    }

    public Message add(byte[] head, byte[] body, boolean last) {
        Message message = new Message(lane, next++, settled, last, head, body);
        kept.put(message.number(), message);
        keptBytes += message.bytes();
        ended = last;
        return message;
    }

    /** How many messages are confirmed, with no gap. */
    public long settled() {
        return settled;
    }

    public void confirm(long number) {
        if (number < settled) {
            return;
        }
        lost.remove(number);
        confirmedEarly.add(number);
        while (confirmedEarly.remove(settled)) {
            keptBytes -= Objects.requireNonNull(kept.remove(settled++)).bytes();
            window = Math.min(mostInFlight, window + 1);
        }
    }

    /** Marks a message to be sent again. It may only be slow, so this is no failure. */
    public void timedOut(long number) {
        if (number < settled || confirmedEarly.contains(number)) {
            return;
        }
        lost.add(number);
        if (number >= halvedAt) {
            window = Math.max(1, kept.size() / 2);
            halvedAt = next;
        }
    }

    /** Marks every message that is not confirmed. */
    public void allTimedOut() {
        kept.keySet().forEach(this::timedOut);
    }

    /** The lowest message to send again, which needs no room, since it is kept already. */
    public @Nullable Message nextReplay() {
        Long number = lost.pollFirst();
        return number == null ? null : kept.get(number);
    }
}
