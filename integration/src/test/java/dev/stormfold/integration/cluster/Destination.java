package dev.stormfold.integration.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;

/**
 * Where a {@link FollowingTrial} writes, as its reader sees it. A run is {@code out} on the cluster, or {@code local}.
 * Whatever changes a row of that job adds to its {@code sales}, so a repeat or a step backwards shows there.
 */
interface Destination {
    enum Kind {
        FILE,
        TOPIC,
        SQLITE;

        Destination in(Path directory, String broker, String job) {
            return switch (this) {
                case FILE -> new CsvFiles(directory, new HashMap<>());
                case TOPIC -> new Topic(broker, job);
                case SQLITE -> new Table(directory, job, new HashMap<>());
            };
        }
    }

    String address(String run);

    List<String> result(String run) throws Exception;

    /** Looks at the cluster's output while it runs, if that keeps no history. */
    default void glance() {}

    /** Each row starts with the window, the shop and its sales. */
    private static void assertNoStepBack(Map<String, Long> seen, Stream<String> rows) {
        rows.map(row -> row.split(",", -1)).forEach(cells -> {
            String group = cells[0] + " " + cells[2];
            long sales = Long.parseLong(cells[3]);
            assertThat(sales).as(group).isGreaterThanOrEqualTo(seen.getOrDefault(group, 0L));
            seen.put(group, sales);
        });
    }

    record CsvFiles(Path directory, Map<String, Long> seen) implements Destination {
        @Override
        public String address(String run) {
            return run + ".csv";
        }

        /** The lines, with their ends, of the snapshot and of the dated files, each after what sets its name apart. */
        @Override
        public List<String> result(String run) throws IOException {
            Map<String, String> texts = new TreeMap<>();
            try (DirectoryStream<Path> files = Files.newDirectoryStream(directory, run + ".*csv")) {
                for (Path file : files) {
                    texts.put(file.getFileName().toString().substring(run.length()), Files.readString(file));
                }
            }
            assertThat(texts).hasSizeGreaterThan(1);
            List<String> lines = new ArrayList<>();
            texts.forEach(
                    (name, text) -> Stream.of(text.split("(?<=\n)", -1)).forEach(line -> lines.add(name + " " + line)));
            return lines;
        }

        @Override
        public void glance() {
            Path snapshot = directory.resolve(address("out"));
            try {
                if (Files.exists(snapshot)) {
                    assertNoStepBack(seen, Files.readAllLines(snapshot).stream().skip(1));
                }
            } catch (IOException e) {
                throw new AssertionError(e);
            }
        }
    }

    record Topic(String broker, String job) implements Destination {
        @Override
        public String address(String run) {
            return "kafka://" + broker + "/" + job + "-" + run;
        }

        /** The last record of each key. */
        @Override
        public List<String> result(String run) throws IOException {
            ObjectMapper json = new ObjectMapper();
            Map<String, String> last = new TreeMap<>();
            for (ConsumerRecord<String, String> record : committed(job + "-" + run)) {
                String before = last.put(record.key(), record.value());
                assertThat(json.readTree(record.value()).get("sales").asLong())
                        .as("%s after %s", record.value(), before)
                        .isGreaterThan(
                                before == null
                                        ? 0
                                        : json.readTree(before).get("sales").asLong());
            }
            return last.entrySet().stream().map(Object::toString).toList();
        }

        /** The end that is asked for takes in open transactions, so this also waits for those to end. */
        private List<ConsumerRecord<String, String>> committed(String topic) {
            try (Consumer<String, String> all = consumer("read_uncommitted");
                    Consumer<String, String> reader = consumer("read_committed")) {
                Map<TopicPartition, Long> ends = all.endOffsets(all.partitionsFor(topic).stream()
                        .map(info -> new TopicPartition(topic, info.partition()))
                        .toList());
                reader.assign(ends.keySet());
                reader.seekToBeginning(ends.keySet());
                List<ConsumerRecord<String, String>> records = new ArrayList<>();
                while (ends.entrySet().stream().anyMatch(end -> reader.position(end.getKey()) < end.getValue())) {
                    reader.poll(Duration.ofMillis(100)).forEach(records::add);
                }
                return records;
            }
        }

        private Consumer<String, String> consumer(String isolation) {
            return new KafkaConsumer<>(
                    Map.of("bootstrap.servers", broker, "isolation.level", isolation),
                    new StringDeserializer(),
                    new StringDeserializer());
        }
    }

    record Table(Path directory, String job, Map<String, Long> seen) implements Destination {
        @Override
        public String address(String run) {
            return "jdbc:sqlite:" + directory.resolve(run + ".db");
        }

        @Override
        public List<String> result(String run) throws SQLException {
            String table = run.equals("local") ? job + "-local" : job;
            List<String> rows = new ArrayList<>();
            try (Connection database = DriverManager.getConnection(address(run));
                    Statement statement = database.createStatement();
                    ResultSet found = statement.executeQuery("select concat_ws(',', window_start, window_end, shop,"
                            + " sales, least, most) from \"" + table + "\" order by 1")) {
                while (found.next()) {
                    rows.add(found.getString(1));
                }
            }
            return rows;
        }

        @Override
        public void glance() {
            try {
                assertNoStepBack(seen, result("out").stream());
            } catch (SQLException e) {
                assertThat(seen).as("the table was there before: %s", e).isEmpty();
            }
        }
    }
}
