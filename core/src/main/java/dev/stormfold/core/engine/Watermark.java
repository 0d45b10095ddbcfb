package dev.stormfold.core.engine;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.lane.Message;
import dev.stormfold.core.window.Grid;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Which windows are open, by a shard's reckoning. Each track has come as far as its own rows say. Windows close when
 * every track that is awake has passed them, or when none is awake, any track at all.
 */
final class Watermark {
    private final Lane[] lanes;
    private long open = Grid.ALL_OPEN;

    private static final class Lane {
        /** The first open window of each track that is past the watermark. */
        final Map<Long, Long> tracks = new HashMap<>();

        /** Null until the lane says, and so long it holds every window open. */
        long @Nullable [] awake;
    }

    Watermark(int lanes) {
        this.lanes = new Lane[lanes];
        Arrays.setAll(this.lanes, lane -> new Lane());
    }

    /** The first window that is open. */
    long open() {
        return open;
    }

    /** The first window that takes the values of a track. */
    long openFor(int lane, long track) {
        return Math.max(open, lanes[lane].tracks.getOrDefault(track, open));
    }

    /** Moves on, after a message has been applied. */
    void advance(Message message, Cover.Times times) {
        Lane moved = lanes[message.lane()];
        times.tracks().forEach(track -> moved.tracks.merge(track.id(), track.open(), Math::max));
        moved.awake = message.last() ? new long[0] : times.awake() != null ? times.awake() : moved.awake;
        long slowest = Grid.ALL_CLOSED;
        long furthest = open;
        for (Lane lane : lanes) {
            if (lane.awake == null) {
                return;
            }
            for (long track : lane.awake) {
                slowest = Math.min(slowest, lane.tracks.getOrDefault(track, open));
            }
            for (long reached : lane.tracks.values()) {
                furthest = Math.max(furthest, reached);
            }
        }
        open = Math.max(open, Math.min(slowest, furthest));
        for (Lane lane : lanes) {
            lane.tracks.values().removeIf(reached -> reached <= open);
        }
    }

    void write(ByteWriter out) {
        out.writeSigned(open);
        for (Lane lane : lanes) {
            out.writeOptional(lane.awake);
            out.writeCount(lane.tracks.size());
            lane.tracks.forEach((track, reached) -> {
                out.writeSigned(track);
                out.writeSigned(reached);
            });
        }
    }

    void read(ByteReader in) {
        open = in.readSigned();
        for (Lane lane : lanes) {
            lane.awake = in.readOptional();
            for (int count = in.readSize(); count > 0; count--) {
                lane.tracks.put(in.readSigned(), in.readSigned());
            }
        }
    }
}
