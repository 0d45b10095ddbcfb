package dev.stormfold.core.lane;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * A chunk, a partial or a page. The same lane and number always mean the same content, and nothing changes the arrays.
 *
 * @param number its place in its lane, from 0
 * @param settled how many messages of the lane had been confirmed when it was sent
 * @param last whether it is the lane's end mark, as well
 * @param mark {@link #UNMARKED}, {@link #REFRESH}, or the stop mark of the run that stops after it
 */
public record Message(int lane, long number, long settled, boolean last, long mark, byte[] head, byte[] body) {
    public static final long UNMARKED = 0;
    public static final long REFRESH = 1;
    private static final long PROBE = -1;

    /** The fields of a tuple that holds a message. A tuple may have more after them. */
    public static final List<String> FIELDS = List.of("lane", "number", "settled", "last", "mark", "head", "body");

    public static Message fromValues(List<Object> values) {
        return new Message(
                (Integer) values.get(0),
                (Long) values.get(1),
                (Long) values.get(2),
                (Boolean) values.get(3),
                (Long) values.get(4),
                (byte[]) values.get(5),
                (byte[]) values.get(6));
    }

    /** The values of {@link #FIELDS}, in a new list. They are all of classes that Storm can serialize as it comes. */
    public List<Object> toValues() {
        return new ArrayList<>(List.of(lane, number, settled, last, mark, head, body));
    }

    /** Saves it as two records, so that its body is not copied. The first starts with whatever {@code out} holds. */
    public List<byte[]> toRecords(ByteWriter out) {
        out.writeCount(lane);
        out.writeCount(number);
        out.writeCount(settled);
        out.writeByte(last ? 1 : 0);
        out.writeCount(mark);
        out.writeSized(head);
        return List.of(out.toArray(), body);
    }

    /** Reads the rest of the first record, and takes the second. */
    public static Message fromRecords(ByteReader in, Iterator<byte[]> records) {
        return new Message(
                in.readSize(),
                in.readCount(),
                in.readCount(),
                in.readByte() == 1,
                in.readCount(),
                in.readSized(),
                records.next());
    }

    /** A probe has no content. It takes the way of the message with its number, and asks whether that has arrived. */
    static Message probe(int lane, long number, long settled) {
        return new Message(lane, number, settled, false, PROBE, new byte[0], new byte[0]);
    }

    public boolean isProbe() {
        return mark == PROBE;
    }

    public int bytes() {
        return head.length + body.length;
    }

    /** Whether a following job publishes what came before it, and what it holds. */
    public boolean endsRefresh() {
        return last || mark != UNMARKED;
    }

    /** The same place in a lane, which its receiver may know by another number, with other content. */
    public Message with(int otherLane, byte[] otherHead, byte[] otherBody) {
        return new Message(otherLane, number, settled, last, mark, otherHead, otherBody);
    }
}
