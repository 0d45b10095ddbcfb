package dev.stormfold.core.lane;

import java.util.ArrayList;
import java.util.List;

/**
 * A chunk, a partial or a page. The same lane and number always mean the same content, and nothing changes the arrays.
 *
 * @param number its place in its lane, from 0
 * @param settled how many messages of the lane had been confirmed when it was sent
 * @param last whether it is the lane's end mark, as well
 * @param head a chunk's segments; the ledger of a partial or a page
 */
public record Message(int lane, long number, long settled, boolean last, byte[] head, byte[] body) {
    /** The fields of a tuple that holds a message. A tuple may have more after them. */
    public static final List<String> FIELDS = List.of("lane", "number", "settled", "last", "head", "body");

    public static Message fromValues(List<Object> values) {
        return new Message(
                (Integer) values.get(0),
                (Long) values.get(1),
                (Long) values.get(2),
                (Boolean) values.get(3),
                (byte[]) values.get(4),
                (byte[]) values.get(5));
    }

    /** The values of {@link #FIELDS}, in a new list. They are all of classes that Storm can serialize as it comes. */
    public List<Object> toValues() {
        return new ArrayList<>(List.of(lane, number, settled, last, head, body));
    }

    public int bytes() {
        return head.length + body.length;
    }

    /** The same place in the lane, with the content that was made from this message. */
    public Message with(byte[] otherHead, byte[] otherBody) {
        return new Message(lane, number, settled, last, otherHead, otherBody);
    }
}
