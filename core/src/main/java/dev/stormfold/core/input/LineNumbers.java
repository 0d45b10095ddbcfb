package dev.stormfold.core.input;

import static java.util.Objects.requireNonNull;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The true numbers of lines, in files that several lanes share. A lane that starts inside a file cannot know its line
 * without reading all before it. So it counts from a <em>provisional</em> number, its own in the high bits, which still
 * grows along the file. Each lane that ends inside a file tells which line is next, and whoever reports a line adds up.
 */
public final class LineNumbers {
    private static final int LINE_BITS = 44;

    /** By lane, its first line as the lane before it counted. */
    private final NavigableMap<Integer, Long> handedOver = new TreeMap<>();

    private final Map<Integer, Long> firstLines = new HashMap<>();
    private int resolved;

    /** The number of the first line of a lane that starts inside a file. */
    static long provisional(int lane) {
        return (long) lane << LINE_BITS;
    }

    public static boolean isProvisional(long line) {
        return laneOf(line) > 0;
    }

    /** Which of its source's lanes gave a provisional number. */
    public static int laneOf(long line) {
        return (int) (line >> LINE_BITS);
    }

    /** Notes that a lane ended inside a file, before this line. */
    public void ended(int lane, long nextLine) {
        handedOver.put(lane + 1, nextLine);
    }

    /** The true number of a line that a lane read. All the lanes before it must have ended. */
    public long resolve(int lane, long line) {
        if (!isProvisional(line) || !handedOver.containsKey(lane)) {
            return line;
        }
        // In order, so that each needs only the one before it.
        while (resolved < lane) {
            Map.Entry<Integer, Long> next = requireNonNull(handedOver.higherEntry(resolved));
            firstLines.put(next.getKey(), resolve(next.getKey() - 1, next.getValue()));
            resolved = next.getKey();
        }
        return requireNonNull(firstLines.get(lane)) + (line - provisional(laneOf(line)));
    }

    public void write(ByteWriter out) {
        out.writeCount(handedOver.size());
        handedOver.forEach((lane, line) -> {
            out.writeCount(lane);
            out.writeCount(line);
        });
    }

    /** Adds those that {@link #write} wrote. */
    public void add(ByteReader in) {
        for (int count = in.readSize(); count > 0; count--) {
            handedOver.put(in.readSize(), in.readCount());
        }
    }

    public boolean isEmpty() {
        return handedOver.isEmpty();
    }
}
