package dev.stormfold.core.board;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.state.StateLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;

/**
 * Shows that a submission still has workers. A few of them beat it, however many there are. Its age is told by the file
 * system's own clock, so the clocks of the machines need not agree.
 */
final class Pulse {
    static final Duration BEAT = Duration.ofMillis(1500);

    /** A worker saves nothing unless it has looked for an outcome within this time. */
    static final Duration TRUST = Duration.ofSeconds(2);

    /** Long enough for a supervisor to start a worker again. */
    static final Duration SILENCE = Duration.ofSeconds(10);

    /** Long enough for any other worker to beat after one has left. */
    private static final Duration SILENCE_AFTER_LEAVING = Duration.ofSeconds(3);

    /** How long the workers of a topology that was killed may take to hear of it. */
    private static final Duration WINDING_DOWN = Duration.ofSeconds(20);

    private static final Duration LOOK = Duration.ofMillis(100);

    private Pulse() {}

    static void beat(Board board, boolean leaving) throws IOException {
        ByteWriter out = Papers.blank();
        out.writeByte(leaving ? 1 : 0);
        board.papers().replace(board.file(Board.PULSE), out);
    }

    /**
     * Returns once no worker of a submission will save again, and ends one that has fallen silent. Refuses one that runs.
     *
     * @param killed whether there is reason to think that its workers are on their way out
     */
    static void awaitEnd(Board board, boolean killed) throws IOException {
        long start = System.nanoTime();
        long clock = clock(board);
        long first = modified(board.file(Board.PULSE));
        while (true) {
            long waited = (System.nanoTime() - start) / 1_000_000;
            long now = clock + waited;
            if (board.names().contains(Board.OUTCOME)) {
                long age = Math.max(0, now - modified(board.file(Board.OUTCOME)));
                pause(TRUST.minusMillis(age));
                return;
            }
            long beaten = modified(board.file(Board.PULSE));
            ByteReader pulse = Papers.read(board.file(Board.PULSE));
            boolean left = pulse != null && pulse.readByte() == 1;
            long silent = beaten == first ? Math.max(waited, now - beaten) : now - beaten;
            if (silent >= (killed && left ? SILENCE_AFTER_LEAVING : SILENCE).toMillis()) {
                board.end(Outcome.failed(JobException.failed("another run took over the state in " + board.state()
                        + " while none of this job's workers was running")));
                return;
            }
            if (beaten != first && !left && (!killed || waited > WINDING_DOWN.toMillis())) {
                throw StateLock.inUse(board.state(), "the topology " + Hints.quote(board.topology()) + " on a cluster");
            }
            pause(LOOK);
        }
    }

    private static long clock(Board board) throws IOException {
        Path file = board.state().resolve(Board.DIRECTORY).resolve("clock");
        board.papers().replace(file, Papers.blank());
        return modified(file);
    }

    private static long modified(Path file) throws IOException {
        try {
            return Files.getLastModifiedTime(file).toMillis();
        } catch (NoSuchFileException e) {
            return 0;
        }
    }

    static void pause(Duration time) {
        try {
            Thread.sleep(Math.max(0, time.toMillis()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw JobException.interrupted();
        }
    }
}
