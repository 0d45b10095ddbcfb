package dev.stormfold.benchmarks.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.benchmarks.cluster.ClusterRecovery.Victim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadingTest {
    @TempDir
    Path probes;

    @TempDir
    Path state;

    @Test
    void addsUpWorkersAndCountsSavesByTheHighestFileOfEachJournal() throws IOException {
        worker(11, "first 2000", "messages 5", "tasks.read 2", "tasks.__system 1");
        worker(12, "first 1000", "messages 7", "tasks.map 8");
        Files.writeString(probes.resolve("12.part"), "half a rep");
        files("input-0-lane-0", "000000000003", "reached");
        files("stage-0-shard-0", "000000000040", "000000000041", "99.tmp");
        files("stage-0-shard-1", "000000000000");
        files("cluster", "7");
        files("input-0-start");

        Reading reading = Reading.of(probes, state);

        assertThat(reading.sum(Probe.MESSAGES)).isEqualTo(12);
        assertThat(reading.firstTuple()).isEqualTo(1000);
        assertThat(reading.tasks()).isEqualTo(10);
        assertThat(reading.saves()).isEqualTo(44);
        assertThat(List.of(reading.lanes(), reading.shards())).containsExactly(1, 2);
    }

    @Test
    void flowResumesOnlyWhenEveryLaneHasANewChunkAcked() throws IOException {
        files("input-0-lane-0");
        files("input-0-lane-1");
        worker(11, "sent.0 10", "settled.0 6");
        worker(12, "sent.1 20", "settled.1 15");
        Reading stalled = Reading.of(probes, state);

        // The second worker's replacement has only had its replays acked.
        worker(11, "sent.0 30", "settled.0 25");
        worker(13, "sent.1 24", "settled.1 20");
        assertThat(Reading.of(probes, state).hasFlowedSince(stalled)).isFalse();

        worker(13, "sent.1 25", "settled.1 21");
        assertThat(Reading.of(probes, state).hasFlowedSince(stalled)).isTrue();
    }

    @Test
    void aVictimHoldsAsLittleElseAsItCan() throws IOException {
        worker(11, "tasks.read 1", "tasks.reduce 4", "tasks.sink 1");
        worker(12, "tasks.reduce 4");
        List<Reading.Worker> workers = Reading.of(probes, state).workers();

        assertThat(Victim.REDUCE.among(workers).pid()).isEqualTo(12);
        assertThat(Victim.READ.among(workers).pid()).isEqualTo(11);
        assertThatThrownBy(() -> Victim.SINK.among(workers.subList(1, 2))).hasMessage("no worker holds sink");
    }

    private void worker(int pid, String... counts) throws IOException {
        Files.writeString(probes.resolve(Integer.toString(pid)), "-Xmx2g\n" + String.join("\n", counts));
    }

    private void files(String directory, String... names) throws IOException {
        Files.createDirectory(state.resolve(directory));
        for (String name : names) {
            Files.createFile(state.resolve(directory).resolve(name));
        }
    }
}
