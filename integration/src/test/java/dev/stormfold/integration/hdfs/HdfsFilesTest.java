package dev.stormfold.integration.hdfs;

import static dev.stormfold.integration.hdfs.MiniHdfs.inHadoop;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.Place;
import dev.stormfold.core.input.InputFile;
import dev.stormfold.core.input.InputFiles;
import dev.stormfold.core.state.DirectoryStore;
import dev.stormfold.core.state.Journal;
import dev.stormfold.core.storage.Storage;
import dev.stormfold.integration.cluster.Listener;
import dev.stormfold.integration.cluster.Waiting;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class HdfsFilesTest {
    private final MiniHdfs hdfs = MiniHdfs.get();
    private Path directory;

    @BeforeEach
    void makeDirectory() throws IOException {
        directory = hdfs.newDirectory();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void everyListenerIsOnLoopback() throws IOException {
        List<Listener> listeners = Listener.allOf(ProcessHandle.current().pid());

        assertThat(listeners)
                .hasSizeGreaterThanOrEqualTo(7)
                .allMatch(one -> one.address().isLoopbackAddress());
        assertThat(listeners).extracting(Listener::port).contains(hdfs.port());
    }

    private interface Step {
        Object take(Path file, Path other, String text) throws IOException;
    }

    @Test
    void anyStepsDoWhatTheyDoOnALocalDisk(@TempDir Path local) throws IOException {
        List<Step> steps = List.of(
                (file, other, text) -> Files.writeString(file, text).getFileName(),
                (file, other, text) -> Files.writeString(file, text, CREATE_NEW).getFileName(),
                (file, other, text) -> Files.writeString(file, text, APPEND).getFileName(),
                (file, other, text) ->
                        Files.writeString(file, text, CREATE, APPEND).getFileName(),
                (file, other, text) -> Storage.create(file, List.of(text.getBytes(UTF_8))),
                (file, other, text) -> {
                    Storage.replace(file, List.of(text.getBytes(UTF_8)));
                    return Files.size(file);
                },
                (file, other, text) -> Files.readString(file),
                (file, other, text) -> List.of(Files.exists(file), Files.isRegularFile(file), Files.isDirectory(file)),
                (file, other, text) -> Files.deleteIfExists(file),
                (file, other, text) -> Files.deleteIfExists(file.resolveSibling("../d")),
                (file, other, text) -> Files.createDirectory(file.getParent()).getNameCount() > 0,
                (file, other, text) -> Files.move(file, other).getFileName(),
                (file, other, text) -> Files.move(file, other, ATOMIC_MOVE).getFileName(),
                (file, other, text) -> names(file.getParent()),
                (file, other, text) -> names(file),
                (file, other, text) -> Files.isSameFile(file, other),
                (file, other, text) -> PosixFilePermissions.toString(Files.getPosixFilePermissions(
                        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----")))),
                (file, other, text) -> {
                    try (InputStream in = Files.newInputStream(file)) {
                        return in.skip(3) + new String(in.readAllBytes(), UTF_8);
                    }
                });
        List<String> names = List.of("d/a b", "d/100%25 #1?", "e/[x]*{y}+", "e/plain");
        Random random = new Random(1);
        for (int turn = 0; turn < 400; turn++) {
            int step = random.nextInt(steps.size());
            String file = names.get(random.nextInt(names.size()));
            String other = names.get(random.nextInt(names.size()));
            String text = "x".repeat(random.nextInt(3) * 2) + (turn % 5 == 0 ? "" : turn);

            assertThat(outcome(steps.get(step), directory, file, other, text))
                    .as("turn %d: step %d on %s and %s", turn, step, file, other)
                    .isEqualTo(outcome(steps.get(step), local, file, other, text));
        }
    }

    private static String outcome(Step step, Path root, String file, String other, String text) {
        try {
            return String.valueOf(step.take(root.resolve(file), root.resolve(other), text));
        } catch (IOException e) {
            return e.getClass().getName();
        }
    }

    private static List<String> names(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
        }
    }

    @Test
    void patternsLeaveOutWhatHadoopPutsBesideData() throws IOException {
        List<String> data = List.of("_day=1/part-0.csv", "a b%20#?.csv", "day=2/part-0.csv", "নম্বর.csv");
        List<String> clutter =
                List.of("_SUCCESS", "_temporary/0/part-1.csv", ".a.csv.crc", "b.csv._COPYING_", "_logs/x.csv");
        for (String name : Stream.concat(data.stream(), clutter.stream()).toList()) {
            hdfs.hadoop().create(inHadoop(directory.resolve(name))).close();
        }

        assertThat(found("")).isEqualTo(data);
        assertThat(found("/**/*.csv")).isEqualTo(data);
        assertThat(found("/day=?/*")).containsExactly("day=2/part-0.csv");
        assertThat(found("/{নম্বর,none}.csv")).containsExactly("নম্বর.csv");
        assertThat(found("/a b%20#?.csv")).containsExactly("a b%20#?.csv");
        assertThatThrownBy(() -> found("/day=2/prat-0.csv"))
                .hasMessage("no such file: " + directory + "/day=2/prat-0.csv\nDid you mean \"part-0.csv\"?");
    }

    private List<String> found(String pattern) {
        return InputFiles.find(directory + pattern, Path.of(""), Place.NOWHERE).stream()
                .map(InputFile::name)
                .map(name -> name.substring(directory.toString().length() + 1))
                .toList();
    }

    @Test
    void anOpenFileIsReadAsFarAsItIsFlushedAndThroughARename() throws IOException {
        Path file = directory.resolve("log");
        try (FSDataOutputStream out = hdfs.hadoop().create(inHadoop(file));
                FileChannel in = FileChannel.open(file)) {
            out.writeBytes("one ");
            out.hflush();
            assertThat(read(in, 0)).isEqualTo("one ");
            out.writeBytes("two ");
            out.hflush();

            assertThat(hdfs.hadoop().getFileStatus(inHadoop(file)).getLen()).isLessThan(8);
            assertThat(Files.size(file)).isEqualTo(8);
            assertThat(InputFiles.find(directory.toString(), Path.of(""), Place.NOWHERE))
                    .extracting(InputFile::size)
                    .containsExactly(8L);

            Files.move(file, directory.resolve("log.1"));
            Files.writeString(file, "another file");
            out.writeBytes("three");
            out.hflush();
            assertThat(read(in, 4)).isEqualTo("two three");
        }
    }

    private static String read(FileChannel channel, long from) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(new byte[100]);
        while (channel.read(bytes, from + bytes.position()) >= 0) {}
        return new String(bytes.array(), 0, bytes.position(), UTF_8);
    }

    @Test
    void aReplayLandsOnItselfThoughADeadWriterHoldsTheLease() throws IOException {
        Path file = directory.resolve("rejects");
        FSDataOutputStream dead = hdfs.hadoop().create(inHadoop(file));
        dead.writeBytes("head\nfirst\nsec");
        dead.hflush();

        writeAt(file, 5, "first\nsecond\n");
        writeAt(file, 5, "first\n");

        assertThatThrownBy(() -> {
                    dead.writeBytes("ond\n");
                    dead.close();
                })
                .isInstanceOf(IOException.class);
        assertThatThrownBy(() -> writeAt(file, 5, "other\n")).hasMessageContaining("something else has written to it");
        assertThat(Files.readString(file)).isEqualTo("head\nfirst\nsecond\n");
    }

    private static void writeAt(Path file, long position, String text) throws IOException {
        try (FileChannel channel = FileChannel.open(file, CREATE, WRITE)) {
            channel.position(position).write(ByteBuffer.wrap(text.getBytes(UTF_8)));
            channel.force(false);
        }
    }

    @Test
    void blocksCoverAFileAndNameItsHosts() throws IOException {
        Path file = directory.resolve("big");
        try (FSDataOutputStream out = hdfs.hadoop().create(inHadoop(file), true, 4096, (short) 1, 1024)) {
            out.write(new byte[2500]);
        }

        List<String> hosts = Storage.blocks(file).get(0).hosts();

        assertThat(hosts).contains("127.0.0.1");
        assertThat(Storage.blocks(file))
                .containsExactly(
                        new Storage.Block(0, 1024, hosts),
                        new Storage.Block(1024, 1024, hosts),
                        new Storage.Block(2048, 452, hosts));
    }

    @Test
    void aLockKeepsAnotherClientAwayUntilItIsClosed() throws IOException {
        Path other = Storage.path(
                "hdfs://localhost:" + hdfs.port() + directory.toUri().getPath());
        assertThat(Files.isSameFile(directory, other)).isTrue();

        try (Closeable lock = Storage.lock(directory.resolve("lock"))) {
            assertThat(lock).isNotNull();
            assertThat(Storage.lock(other.resolve("lock"))).isNull();
        }
        try (Closeable lock = Storage.lock(other.resolve("lock"))) {
            assertThat(lock).isNotNull();
        }
    }

    @Test
    void twoWritersOfOneJournalLoseNoSaveAndForkNone() throws IOException {
        Journal.start(new DirectoryStore(directory));

        CompletableFuture<List<Integer>> one = CompletableFuture.supplyAsync(this::count);
        List<Integer> other = count();

        List<Integer> confirmed =
                Stream.concat(one.join().stream(), other.stream()).toList();
        List<Integer> saved = numbers(new Journal(new DirectoryStore(directory)).load());
        assertThat(saved).isEqualTo(IntStream.range(0, saved.size()).boxed().toList());
        assertThat(confirmed).hasSize(40).doesNotHaveDuplicates().isSubsetOf(saved);
    }

    /** Saves the next number until it has done so twenty times, now and then with all before it as a snapshot. */
    private List<Integer> count() {
        List<Integer> confirmed = new ArrayList<>();
        Journal journal = new Journal(new DirectoryStore(directory));
        for (int next = numbers(journal.load()).size(); confirmed.size() < 20; ) {
            boolean snapshot = next % 4 == 3;
            List<byte[]> records = IntStream.rangeClosed(snapshot ? 0 : next, next)
                    .mapToObj(number -> new byte[] {(byte) number})
                    .toList();
            if (journal.save(records, snapshot)) {
                confirmed.add(next++);
            } else {
                next = numbers(journal.load()).size();
            }
        }
        return confirmed;
    }

    private static List<Integer> numbers(Journal.Contents contents) {
        return Stream.concat(contents.snapshot().stream(), contents.log().stream())
                .map(record -> (int) record[0])
                .toList();
    }

    @Test
    void aSaveIsSyncedAndCostsSixCalls() throws Exception {
        try (Relay relay = new Relay(hdfs.port())) {
            DirectoryStore store = new DirectoryStore(through(relay));
            Journal.start(store);
            Journal journal = new Journal(store);
            journal.load();
            relay.calls.clear();
            long syncs = hdfs.syncs();

            assertThat(journal.save(List.of(new byte[1]), false)).isTrue();

            // A client asks again if the DataNode has yet to report, and renews its lease when it sees fit.
            assertThat(relay.calls.stream().filter(call -> !call.equals("renewLease")))
                    .containsOnly("create", "addBlock", "complete", "rename2", "setXAttr", "getBlockLocations")
                    .containsOnlyOnce("create", "addBlock", "rename2", "setXAttr", "getBlockLocations");
            assertThat(hdfs.syncs()).isGreaterThan(syncs);
            assertThat(store.reached()).isEqualTo(1);
        }
    }

    @Test
    void aCallWhoseAnswerIsLostTakesEffectOnce() throws IOException {
        try (Relay relay = new Relay(hdfs.port())) {
            Path remote = through(relay);
            for (String method : List.of("create", "addBlock", "complete", "rename2")) {
                Path file = remote.resolve(method);
                relay.calls.clear();
                relay.loseNextAnswerTo(method);
                assertThat(Storage.create(file, List.of("mine".getBytes(UTF_8))))
                        .isTrue();
                assertThat(relay.calls).filteredOn(method::equals).hasSizeGreaterThan(1);

                relay.loseNextAnswerTo(method);
                assertThat(Storage.create(file, List.of("late".getBytes(UTF_8))))
                        .isFalse();
                assertThat(Files.readString(file)).isEqualTo("mine");

                relay.loseNextAnswerTo(method);
                Storage.replace(file, List.of("next".getBytes(UTF_8)));
                assertThat(Files.readString(file)).isEqualTo("next");
            }
            assertThat(names(remote)).containsExactly("addBlock", "complete", "create", "rename2");
        }
    }

    @Test
    void aNameNodeThatStaysAwayIsAnErrorAndNoMissingFile() throws Exception {
        Relay relay = new Relay(hdfs.port());
        Path remote = through(relay);
        assertThat(Files.exists(remote)).isTrue();
        relay.close();
        relay.calls.clear();
        relay.loseNextAnswerTo("getFileInfo");
        CompletableFuture<Boolean> waiting = CompletableFuture.supplyAsync(() -> Files.exists(remote));
        Waiting.until("the call to be made", () -> !relay.calls.isEmpty() || waiting.isDone());

        Storage.stopWaiting();

        assertThatThrownBy(waiting::get).hasMessageContaining("no active NameNode answered at " + relay.address());
    }

    private Path through(Relay relay) {
        return Storage.path(relay.address() + directory.toUri().getPath());
    }
}
