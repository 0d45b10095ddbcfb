package dev.stormfold.integration.interop;

import static dev.stormfold.integration.interop.Parts.await;
import static dev.stormfold.integration.interop.Parts.into;
import static dev.stormfold.topologies.Reducers.count;
import static dev.stormfold.topologies.Reducers.max;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.JobException;
import dev.stormfold.core.run.Summary;
import dev.stormfold.integration.interop.Parts.Log;
import dev.stormfold.local.LocalRunner;
import dev.stormfold.local.RunningJob;
import dev.stormfold.topologies.Flow;
import dev.stormfold.topologies.Input;
import dev.stormfold.topologies.Job;
import dev.stormfold.topologies.Sources;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForeignSpoutTest {
    private static final Duration QUICKLY = Duration.ofMillis(20);

    interface Script extends Serializable {
        void emit(int number, SpoutOutputCollector collector);
    }

    /** An ordinary spout, whose tasks share the numbers below a count and run a script for each. */
    static final class Scripted extends BaseRichSpout {
        final Log<Object> acked = new Log<>();
        final Log<String> calls = new Log<>();
        final Log<Long> pending = new Log<>();
        final HashMap<String, Object> own = new HashMap<>();
        private final int count;
        private final Script script;
        private transient SpoutOutputCollector collector;
        private int next;
        private int tasks;

        Scripted(int count, Script script) {
            this.count = count;
            this.script = script;
        }

        @Override
        public void open(Map<String, Object> settings, TopologyContext context, SpoutOutputCollector collector) {
            this.collector = collector;
            next = context.getThisTaskIndex();
            tasks = context.getComponentTasks(context.getThisComponentId()).size();
            context.registerCounter("numbers").inc();
            calls.add("open " + next + " of " + tasks + " " + settings.get("colour") + " "
                    + context.getThisOutputFields("other").toList());
        }

        @Override
        public void activate() {
            calls.add("activate");
        }

        @Override
        public void nextTuple() {
            if (next < count) {
                script.emit(next, collector);
                pending.add(collector.getPendingCount());
                next += tasks;
            }
        }

        @Override
        public void ack(Object id) {
            acked.add(id);
        }

        @Override
        public void deactivate() {
            calls.add("deactivate");
        }

        @Override
        public void close() {
            calls.add("close");
        }

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return own;
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            declarer.declare(new Fields("word", "payload"));
            declarer.declareStream("other", new Fields("Word"));
            declarer.declareStream("noise", new Fields("level"));
        }
    }

    private static Scripted words(int count) {
        return new Scripted(count, (n, out) -> out.emit(new Values(n % 3 == 0 ? "fizz" : "plain", new Object()), n));
    }

    private static Job counting(Input<String> words, Map<String, Long> counts) {
        return Job.read(words)
                .map(word -> word)
                .reduce(count())
                .listen(into(counts))
                .refresh(QUICKLY);
    }

    private static Summary runUntil(Job job, Map<?, ?> table, Map<?, ?> expected) {
        try (RunningJob running = LocalRunner.start(job)) {
            await(expected.toString(), () -> table.equals(expected) || running.isOver());
            Summary summary = running.stop();
            assertThat(table).isEqualTo(expected);
            return summary;
        }
    }

    @Test
    void tasksShareTheInputAndEveryTupleIsAckedOnce() {
        Scripted spout = words(3000);
        spout.own.put("colour", "red");
        spout.own.put(Config.TOPOLOGY_MAX_SPOUT_PENDING, 100);
        spout.own.put(Config.TOPOLOGY_MAX_TASK_PARALLELISM, 3);
        Map<String, Long> counts = new ConcurrentHashMap<>();

        Job job = counting(Sources.spout(spout, "word", String.class).tasks(5), counts);
        Summary summary = runUntil(job.parallelism(4, 2, 2), counts, Map.of("fizz", 1000L, "plain", 2000L));

        assertThat(summary.read()).isEqualTo(3000);
        assertThat(spout.acked.entries())
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 3000).boxed().toList());
        assertThat(spout.pending.entries()).allMatch(pending -> pending <= 100);
        assertThat(spout.calls.entries().stream().filter(call -> call.startsWith("open")))
                .containsExactlyInAnyOrder(
                        "open 0 of 3 red [Word]", "open 1 of 3 red [Word]", "open 2 of 3 red [Word]");
        assertThat(spout.calls.entries()).hasSize(12).endsWith("deactivate", "close");
    }

    @Test
    void streamsAreChosenAndTuplesNeedNoIds() {
        Scripted spout = new Scripted(10, (n, out) -> {
            out.emit(new Values("first", null));
            out.emit("other", new Values("second"));
            out.emit("noise", new Values(n), n);
        });
        Map<String, Long> counts = new ConcurrentHashMap<>();

        Job job = counting(Sources.spout(spout, "word", String.class).streams("default", "other"), counts);
        runUntil(job, counts, Map.of("first", 10L, "second", 10L));

        assertThat(spout.acked.entries()).as("those that nobody takes").hasSize(10);
    }

    @Test
    void aForkRunsTheSpoutOnce() {
        Scripted spout = words(30);
        Flow<String> words = Job.read(Sources.spout(spout, "word", String.class));
        Map<String, Long> both = new ConcurrentHashMap<>();

        Job job = words.map(word -> word)
                .reduce(count())
                .listen(into(both))
                .and(words.map(word -> word.substring(0, 1)).reduce(count()).listen(into(both)));
        runUntil(job.refresh(QUICKLY), both, Map.of("fizz", 10L, "plain", 20L, "f", 10L, "p", 20L));

        assertThat(spout.calls.entries()).hasSize(4);
    }

    record Payload(BigDecimal price, Instant at, DayOfWeek day, List<Integer> sizes, boolean sold) {}

    record Event(String word, Payload payload) {}

    @Test
    void valuesKeepTheirMeaningAndABadTupleIsSetAside(@TempDir Path folder) throws Exception {
        Payload payload =
                new Payload(new BigDecimal("0.1"), Instant.ofEpochMilli(1500), DayOfWeek.MONDAY, List.of(1, 2), true);
        Scripted spout = new Scripted(1, (n, out) -> {
            Map<String, Object> map = new HashMap<>(Map.of("price", 1e-1, "day", "monday", "sold", true));
            map.put("at", new java.sql.Timestamp(1500));
            map.put("sizes", new int[] {1, 2});
            out.emit(new Values("a \"map\"\n", map), "map");
            out.emit(new Values(new byte[] {(byte) 0xFF}, map), "bytes");
            out.emit(new Values("half a pair \uD83D", map), "half");
            map.put("price", "free");
            out.emit(new Values("bad", map), "bad");
            out.emit(
                    new Values(
                            "ঝড়".getBytes(UTF_8),
                            new Payload(
                                    new BigDecimal("0.10"),
                                    Instant.ofEpochMilli(1500),
                                    DayOfWeek.MONDAY,
                                    Arrays.asList(1, 2),
                                    true)),
                    "record");
        });
        Map<String, Payload> seen = new ConcurrentHashMap<>();
        Path rejects = folder.resolve("bad.jsonl");

        Job job = Job.read(Sources.spout(spout, Event.class))
                .map(Event::word, Event::payload)
                .reduce(max())
                .listen(into(seen));
        Summary summary =
                runUntil(job.refresh(QUICKLY).rejects(rejects), seen, Map.of("a \"map\"\n", payload, "ঝড়", payload));

        assertThat(summary.rejected()).isEqualTo(3);
        assertThat(Files.readAllLines(rejects))
                .hasSize(3)
                .last()
                .asString()
                .contains("Scripted task 0", "4", "payload.price", "free");
        assertThat(spout.acked.entries()).containsExactly("map", "bytes", "half", "bad", "record");
    }

    @Test
    void whatWasAckedOutlastsTheProcess(@TempDir Path state) {
        Scripted first = words(300);
        Map<String, Long> counts = new ConcurrentHashMap<>();
        try (RunningJob running = LocalRunner.start(
                counting(Sources.spout(first, "word", String.class), counts).state(state))) {
            await("the acks", () -> first.acked.entries().size() == 300 || running.isOver());
        }

        Job again =
                counting(Sources.spout(words(3), "word", String.class), counts).state(state);

        assertThat(runUntil(again, counts, Map.of("fizz", 101L, "plain", 202L)).read())
                .isEqualTo(303);
    }

    @Test
    void aSpoutThatThrowsFailsTheJobAndIsClosed() {
        Scripted throwing = new Scripted(1, (n, out) -> {
            throw new IllegalStateException("no sensor");
        });
        Scripted careless = new Scripted(1, (n, out) -> out.emit(new Values("only one")));

        assertThatThrownBy(
                        () -> LocalRunner.run(counting(Sources.spout(throwing, "word", String.class), new HashMap<>())))
                .isInstanceOf(JobException.class)
                .hasMessage("Scripted.nextTuple threw java.lang.IllegalStateException: no sensor")
                .hasCauseInstanceOf(IllegalStateException.class);
        assertThat(throwing.calls.entries()).endsWith("close");
        assertThatThrownBy(
                        () -> LocalRunner.run(counting(Sources.spout(careless, "word", String.class), new HashMap<>())))
                .hasMessageContaining(
                        "Scripted emitted 1 values on the stream \"default\", whose fields are [word, payload]");
    }

    @Test
    void aMissingFieldOrStreamIsRefusedWhilePlanning() {
        Map<String, Long> none = new HashMap<>();

        assertThatThrownBy(() -> counting(Sources.spout(words(1), "wrod", String.class), none))
                .hasMessageContainingAll("ForeignSpoutTest.java:", "has no field \"wrod\"", "Did you mean \"word\"?");
        assertThatThrownBy(() ->
                        counting(Sources.spout(words(1), "word", String.class).streams("otter"), none))
                .hasMessageContainingAll("declares no stream \"otter\"", "Did you mean \"other\"?");
    }
}
