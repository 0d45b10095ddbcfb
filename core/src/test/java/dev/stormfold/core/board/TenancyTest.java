package dev.stormfold.core.board;

import static dev.stormfold.core.board.Submitted.age;
import static dev.stormfold.core.board.Submitted.awaitClosed;
import static dev.stormfold.core.board.Submitted.shutDown;
import static dev.stormfold.core.board.Submitted.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.run.Guard;
import dev.stormfold.core.state.StateDirectory;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TenancyTest {
    @TempDir
    Path directory;

    private Submitted job;

    @BeforeEach
    void nameTheState() {
        job = new Submitted(directory.resolve("state"));
    }

    @AfterEach
    void shutAllDown() {
        job.close();
    }

    @Test
    void aRunningTopologyKeepsOutLocalRunsFreshStartsAndOtherTopologies() throws IOException {
        job.wire();
        Guard live = job.start("job-1", 1);

        job.fresh = true;
        assertThatThrownBy(() -> StateDirectory.lock(job.plan()))
                .hasMessageContaining("in use by the topology \"job-1\"");
        awaitClosed(job.start("job-2", 1));

        assertThat(board("job-2").outcome().failure()).hasMessageContaining("in use by the topology \"job-1\"");
        assertThat(StateDirectory.writer(job.state)).isEqualTo(job.shape.writer());
        assertThat(board("job-1").outcome()).isNull();
        assertThat(live.run().isOver()).isFalse();
    }

    @Test
    void aLocalRunKeepsOutASubmission() {
        try (StateDirectory.Lock local = StateDirectory.lock(job.plan())) {
            assertThatThrownBy(() -> job.submit("job-1")).hasMessageContaining("is in use by another run");
            assertThatThrownBy(job::wire).hasMessageContaining("is in use by another run");
        }
    }

    @Test
    void theNextSubmissionFollowsOneThatWasKilledWhoseWorkersThenDoNothing() throws IOException {
        Board first = job.submit("job-1");
        Guard killed = job.start("job-1", 1);
        shutDown(killed);
        age(first.file(Board.PULSE));

        Board second = job.submit("job-2");
        Guard next = job.start("job-2", 1);
        Guard late = job.start("job-1", 1);
        awaitClosed(late);

        assertThat(first.outcome().failure()).hasMessageContaining("another run took over the state");
        assertThat(second.outcome()).isNull();
        assertThat(next.run().isOver()).isFalse();
        assertThat(next.run().stopMark()).isNotEqualTo(killed.run().stopMark());
        assertThat(job.errors).isEmpty();
    }

    @Test
    void noWorkerSavesOnceTheStateHasChangedHands() {
        Board board = job.submit("job-1");
        Guard task = job.start("job-1", 1);
        until(() -> board.progress().opened().contains(1));

        board.end(Outcome.stopped());

        try (StateDirectory.Lock local = StateDirectory.lock(job.plan())) {
            assertThat(task.run().unlessOver(() -> true)).isFalse();
        }
    }

    @Test
    void oldBoardsGoAndTheirTopologiesStayOver() throws IOException {
        for (int number = 1; number <= 6; number++) {
            Board board = job.submit("job-" + number);
            board.end(Outcome.stopped());
            age(board.file(Board.OUTCOME));
        }

        awaitClosed(job.start("job-1", 1));

        assertThat(Board.all(job.state))
                .extracting(Board::topology)
                .containsExactly("job-3", "job-4", "job-5", "job-6");
        assertThat(board("job-1").outcome().isStopped()).isTrue();
        assertThat(job.errors).isEmpty();
    }

    private Board board(String topology) {
        return Board.of(job.state.toString(), topology);
    }
}
