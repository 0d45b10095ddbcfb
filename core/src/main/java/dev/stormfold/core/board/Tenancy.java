package dev.stormfold.core.board;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.state.StateLock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Which submission may use a state directory. Workers come and go, so no lock of theirs could say. It changes only under
 * the state's lock, which a local run holds throughout.
 *
 * @param holder the id of a topology, or empty
 * @param former those that have had their turn, oldest first. Their topologies may live on, and start workers
 */
public record Tenancy(String holder, List<String> former) {
    private static final int REMEMBERED = 1000;
    private static final int BOARDS_KEPT = 3;
    private static final Duration RETRY = Duration.ofMillis(500);

    /** Another worker of the same submission may have the lock, and be waiting out an earlier one. */
    private static final Duration PATIENCE = Pulse.SILENCE.plus(Pulse.TRUST).plusSeconds(2);

    static Tenancy read(Path state) throws IOException {
        ByteReader in = Papers.read(file(state));
        return in == null
                ? new Tenancy("", List.of())
                : new Tenancy(in.readString(), Papers.readAll(in, in::readString));
    }

    private static Path file(Path state) {
        return state.resolve(Board.DIRECTORY).resolve("tenancy");
    }

    private void write(Path state) throws IOException {
        ByteWriter out = Papers.blank();
        out.writeString(holder);
        Papers.writeAll(out, former.subList(Math.max(0, former.size() - REMEMBERED), former.size()), out::writeString);
        new Papers(state).replace(file(state), out);
    }

    boolean isHeldBy(String topology) {
        return holder.equals(topology);
    }

    boolean isOver(String topology) {
        return former.contains(topology);
    }

    /**
     * Frees a state of the submission that had it, or refuses if that still runs. The caller has the state's lock.
     *
     * @param killed whether Nimbus runs no topology with this state, so that any workers are probably on their way out
     */
    public static void vacate(Path state, boolean killed) throws IOException {
        Tenancy now = read(state);
        if (now.holder.isEmpty()) {
            return;
        }
        Pulse.awaitEnd(new Board(state, now.holder), killed);
        List<Board> boards = Board.all(state);
        Set<String> former = new LinkedHashSet<>(now.former);
        for (Board board : boards) {
            if (!now.isHeldBy(board.topology()) && board.names().contains(Board.OUTCOME)) {
                former.add(board.topology());
            }
        }
        former.add(now.holder);
        List<String> all = List.copyOf(former);
        new Tenancy("", all).write(state);
        List<String> old = all.subList(0, Math.max(0, all.size() - BOARDS_KEPT));
        for (Board board : boards) {
            if (old.contains(board.topology())) {
                board.delete();
            }
        }
    }

    /** Gives a vacant state to a submission. The caller has the state's lock. */
    static void grant(Board board) throws IOException {
        board.make();
        Pulse.beat(board, false);
        new Tenancy(board.topology(), read(board.state()).former).write(board.state());
    }

    /** Called by each worker, since a topology may come from any client. Returns false if the submission has had its turn. */
    static boolean claim(Board board) throws IOException {
        Path state = board.state();
        for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE.toNanos(); Pulse.pause(RETRY)) {
            if (!isSettled(board)) {
                try (StateLock lock = StateLock.takeIfFree(state)) {
                    if (lock == null) {
                        continue;
                    }
                    if (!isSettled(board)) {
                        vacate(state, false);
                        grant(board);
                    }
                }
            }
            return read(state).isHeldBy(board.topology());
        }
        throw StateLock.inUse(state, "another process");
    }

    private static boolean isSettled(Board board) throws IOException {
        Tenancy now = read(board.state());
        return now.isHeldBy(board.topology()) || board.outcome() != null || now.isOver(board.topology());
    }
}
