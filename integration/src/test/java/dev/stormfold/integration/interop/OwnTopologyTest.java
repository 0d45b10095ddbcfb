package dev.stormfold.integration.interop;

import static dev.stormfold.integration.interop.Parts.await;
import static dev.stormfold.topologies.Reducers.count;
import static dev.stormfold.topologies.Reducers.list;
import static dev.stormfold.topologies.Reducers.max;
import static dev.stormfold.topologies.Reducers.sum;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.JobException;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Summary;
import dev.stormfold.integration.interop.Parts.Recorder;
import dev.stormfold.local.LocalRunner;
import dev.stormfold.local.RunningJob;
import dev.stormfold.local.host.Host;
import dev.stormfold.spouts.interop.ReceiptSpout;
import dev.stormfold.topologies.Job;
import dev.stormfold.topologies.Pieces;
import dev.stormfold.topologies.Results;
import dev.stormfold.topologies.Sinks;
import dev.stormfold.topologies.Sources;
import dev.stormfold.topologies.examples.RollingTopWordsTopology;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.apache.storm.Config;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Results that feed ordinary bolts, and jobs inside other people's topologies. */
class OwnTopologyTest {
    private static final Results<Long, Long> BY_REMAINDER =
            Job.read(Sources.counter(6000)).map(n -> n % 3000).reduce(count());

    private static final List<List<Object>> TWO_EACH = LongStream.range(0, 3000)
            .mapToObj(key -> List.<Object>of("upsert", key, 2L))
            .toList();

    private static Summary run(Host host, TopologyBuilder builder, Job job) {
        return LocalRunner.on(host).execute("own", builder.createTopology(), job.settings(), Run.open());
    }

    @Test
    void aBoundedRunEndsOnlyWhenTheBoltHasTakenEveryRowInOrder() {
        Recorder bolt = new Recorder(0);

        LocalRunner.run(BY_REMAINDER.write(Sinks.bolt(bolt)));

        assertThat(List.copyOf(bolt.taken.entries())).isEqualTo(TWO_EACH);
    }

    @Test
    void failedTuplesComeAgain() {
        Recorder bolt = new Recorder(3);
        List<String> notices = new CopyOnWriteArrayList<>();
        Run run = Run.open();
        run.onNotice(notices::add);

        LocalRunner.on(Host.EMBEDDED)
                .execute(BY_REMAINDER.write(Sinks.bolt(bolt)).plan(), run);

        assertThat(Set.copyOf(bolt.taken.entries())).isEqualTo(Set.copyOf(TWO_EACH));
        assertThat(notices).singleElement().asString().contains("failed a tuple");
    }

    static final class Broken extends BaseBasicBolt {
        @Override
        public void execute(Tuple tuple, BasicOutputCollector collector) {
            throw new IllegalStateException("no printer");
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {}
    }

    @Test
    void aBoltOrAListenerThatThrowsFailsTheJobAndNotTheJvm() {
        assertThatThrownBy(() -> LocalRunner.run(BY_REMAINDER.write(Sinks.bolt(new Broken()))))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("no printer");
        assertThatThrownBy(() -> LocalRunner.run(BY_REMAINDER.listen(List::clear)))
                .hasMessageContainingAll("listen at OwnTopologyTest.java:", "UnsupportedOperationException");
    }

    record Score(String player, int points) {}

    @Test
    void aFollowingJobSendsUpsertsAndDeletes(@TempDir Path folder) throws Exception {
        Path scores = Files.writeString(folder.resolve("scores.csv"), "player,points\nana,3\nbo,2\n");
        Recorder bolt = new Recorder(0);
        Job job = Job.read(Sources.csv(scores, Score.class).follow())
                .map(Score::player, Score::points)
                .reduce(max())
                .top(1)
                .write(Sinks.bolt(bolt));

        try (RunningJob running = LocalRunner.start(job.refresh(Duration.ofMillis(20)))) {
            await("the first leader", () -> !bolt.taken.entries().isEmpty() || running.isOver());
            Files.writeString(scores, "bo,5\n", APPEND);
            await("the next", () -> bolt.taken.entries().size() == 3 || running.isOver());
            running.stop();
        }

        assertThat(bolt.taken.entries())
                .startsWith(List.of("upsert", "ana", 3))
                .containsOnlyOnce(List.of("upsert", "bo", 5), Arrays.asList("delete", "ana", null));
    }

    record Figures(BigDecimal total, Instant last, LocalDate day, List<Long> all) {}

    @Test
    void tuplesCrossBetweenWorkersWithNoSerializersRegistered() {
        Job job = Job.read(Sources.counter(16))
                .map(n -> n % 8)
                .reduce(
                        Figures.class,
                        sum(),
                        max(n -> Instant.ofEpochSecond(n)),
                        max(n -> LocalDate.ofEpochDay(n)),
                        list())
                .write(Sinks.tuples("figures"))
                .and(BY_REMAINDER.top(1).write(Sinks.tuples()))
                .setting(Config.TOPOLOGY_WORKERS, 2);
        Recorder figures = new Recorder(0);
        Recorder top = new Recorder(0);
        TopologyBuilder builder = new TopologyBuilder();

        String sink = job.addTo(builder, "job-");
        builder.setBolt("figures", figures, 2).allGrouping(sink, "figures");
        builder.setBolt("top", top, 2).fieldsGrouping(sink, new Fields("key"));
        run(Host.LOCAL_CLUSTER, builder, job);

        List<Object> last = List.of(
                "upsert",
                7L,
                BigDecimal.valueOf(22),
                Instant.ofEpochSecond(15),
                LocalDate.ofEpochDay(15),
                List.of(BigDecimal.valueOf(7), BigDecimal.valueOf(15)));
        assertThat(figures.taken.entries()).hasSize(16).filteredOn(last::equals).hasSize(2);
        assertThat(top.taken.entries()).containsExactly(TWO_EACH.get(0));
    }

    @Test
    void thePiecesCanBeWiredByHandBesideOtherComponents() {
        Job job = BY_REMAINDER.write(Sinks.tuples()).parallelism(2, 0, 5);
        Pieces pieces = job.pieces();
        Recorder results = new Recorder(0);
        TopologyBuilder builder = new TopologyBuilder();

        builder.setSpout("numbers", pieces.spout());
        builder.setBolt("remainders", pieces.map(), 3).shuffleGrouping("numbers");
        builder.setBolt("counts", pieces.reduce(), 2)
                .fieldsGrouping("remainders", Pieces.BY_SHARD)
                .fieldsGrouping("publish", pieces.confirmations(), Pieces.BY_SHARD);
        builder.setSpout("receipts", new ReceiptSpout());
        builder.setBolt("publish", pieces.sink("counts"))
                .globalGrouping("counts")
                .globalGrouping("receipts");
        builder.setBolt("results", results).globalGrouping("publish");

        assertThat(run(Host.EMBEDDED, builder, job).read()).isEqualTo(6000);
        assertThat(List.copyOf(results.taken.entries())).isEqualTo(TWO_EACH);
    }

    @Test
    void rollingTopWordsRunsBetweenAnOrdinarySpoutAndBolt() throws Exception {
        ByteArrayOutputStream stdout = new ByteArrayOutputStream();
        Run run = Run.open(InputStream.nullInputStream(), stdout);

        var outcome = CompletableFuture.supplyAsync(
                () -> LocalRunner.on(Host.EMBEDDED).execute("top", RollingTopWordsTopology.build(), Map.of(), run));
        await("two windows", () -> stdout.toString(UTF_8).lines().count() >= 10 || outcome.isDone());
        run.stop();
        outcome.get();

        // The first window may have caught only a sentence or two.
        List<String[]> rows = stdout.toString(UTF_8)
                .lines()
                .skip(5)
                .limit(5)
                .map(line -> line.split(", "))
                .toList();
        assertThat(rows)
                .extracting(row -> row[3])
                .startsWith("the")
                .containsOnly("the", "came", "hill", "rain", "storm");
        assertThat(rows).extracting(row -> -Long.parseLong(row[4])).isSorted();
        assertThat(rows)
                .extracting(row -> Duration.between(Instant.parse(row[1]), Instant.parse(row[2])))
                .containsOnly(Duration.ofSeconds(9));
    }

    @Test
    void whatCannotBeWiredIsRefused() {
        assertThatThrownBy(() -> BY_REMAINDER
                        .write(Sinks.tuples())
                        .and(BY_REMAINDER.write(Sinks.tuples()))
                        .topology())
                .hasMessageContaining("two outputs are tuples on the stream \"default\"");
        assertThatThrownBy(() -> BY_REMAINDER
                        .columns("op", "count")
                        .write(Sinks.tuples())
                        .topology())
                .hasMessageContaining("a field \"op\" of their own");
        assertThatThrownBy(() -> Job.read(Sources.counter(9, 9))
                        .map(n -> n)
                        .reduce(count())
                        .values()
                        .write(Sinks.tuples())
                        .topology())
                .hasMessageContaining("cannot follow into tuples");
        assertThatThrownBy(() -> BY_REMAINDER
                        .then()
                        .oneGroup()
                        .reduce(count())
                        .write(Sinks.stdout())
                        .pieces())
                .hasMessageContainingAll("OwnTopologyTest.java:", "Use addTo");
    }
}
