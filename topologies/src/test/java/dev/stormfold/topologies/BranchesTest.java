package dev.stormfold.topologies;

import static dev.stormfold.topologies.Reducers.count;
import static dev.stormfold.topologies.Reducers.countDistinct;
import static dev.stormfold.topologies.Reducers.list;
import static dev.stormfold.topologies.Reducers.max;
import static dev.stormfold.topologies.Reducers.min;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.run.Run;
import dev.stormfold.topologies.testing.JobDriver;
import dev.stormfold.topologies.testing.LiveJob;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uniting, forking, corrections and lookups. */
class BranchesTest {
    sealed interface Fact permits Student, Mark {
        int roll();
    }

    record Student(int roll, String name) implements Fact {}

    record Mark(int roll, String subject, int revision, int score) implements Fact {}

    record Paper(int roll, String subject) {}

    record Sheet(List<String> names, int total) {}

    record Sheets() implements Reducer<Fact, Sheet, String> {
        @Override
        public Sheet start() {
            return new Sheet(new ArrayList<>(), 0);
        }

        @Override
        public Sheet add(Sheet sheet, Fact fact) {
            return merge(
                    sheet,
                    fact instanceof Student student
                            ? new Sheet(List.of(student.name()), 0)
                            : new Sheet(List.of(), ((Mark) fact).score()));
        }

        @Override
        public Sheet merge(Sheet into, Sheet from) {
            into.names().addAll(from.names());
            return new Sheet(into.names(), into.total() + from.total());
        }

        @Override
        public String finish(Sheet sheet) {
            return sheet.names().stream().sorted().toList() + " " + sheet.total();
        }
    }

    @Provide
    Arbitrary<List<Mark>> marks() {
        return Combinators.combine(
                        Arbitraries.integers().between(1, 6),
                        Arbitraries.of("art", "math", "music"),
                        Arbitraries.integers().between(0, 3),
                        Arbitraries.integers().between(0, 100))
                .as(Mark::new)
                .list()
                .ofMaxSize(40);
    }

    @Provide
    Arbitrary<List<Student>> students() {
        return Combinators.combine(Arbitraries.integers().between(1, 8), Arbitraries.of("Ana", "Bo", "Cy"))
                .as(Student::new)
                .list()
                .ofMaxSize(8);
    }

    private static <K, V> Map<K, V> toTable(List<Keyed<K, V>> rows) {
        return rows.stream().collect(toMap(Keyed::key, Keyed::value));
    }

    private static Map<Paper, Mark> latest(List<Mark> marks, boolean byRevision) {
        Map<Paper, Mark> kept = new HashMap<>();
        for (Mark mark : marks) {
            kept.merge(
                    new Paper(mark.roll(), mark.subject()),
                    mark,
                    (earlier, later) -> byRevision && earlier.revision() > later.revision() ? earlier : later);
        }
        return kept;
    }

    private static Map<Integer, String> sheets(List<Student> students, List<Mark> marks) {
        List<Fact> facts = new ArrayList<>(students);
        facts.addAll(latest(marks, true).values());
        Map<Integer, String> expected = new HashMap<>();
        facts.stream().collect(groupingBy(Fact::roll)).forEach((roll, own) -> {
            List<String> names = own.stream()
                    .filter(Student.class::isInstance)
                    .map(fact -> ((Student) fact).name())
                    .sorted()
                    .toList();
            int total = own.stream()
                    .mapToInt(fact -> fact instanceof Mark mark ? mark.score() : 0)
                    .sum();
            expected.put(roll, names + " " + total);
        });

        return expected;
    }

    private static Results<Integer, String> sheets(List<Student> students, Input<Mark> marks) {
        Flow<Fact> united = Job.unite(
                Job.read(Sources.of(students, Student.class)),
                Job.read(marks.latest(mark -> new Paper(mark.roll(), mark.subject()), Mark::revision)));
        return united.map(Fact::roll).reduce(new Sheets());
    }

    @Property(tries = 50)
    void inputsOfTwoTypesMeetInOneAccumulator(
            @ForAll("students") List<Student> students, @ForAll("marks") List<Mark> marks, @ForAll long seed) {
        assertThat(toTable(JobDriver.withFaults(seed).collect(sheets(students, Sources.of(marks, Mark.class)))))
                .isEqualTo(sheets(students, marks));
    }

    @Property(tries = 25)
    void aBoundedInputMeetsFollowedCorrectionsThroughCrashes(
            @ForAll("students") List<Student> students, @ForAll("marks") List<Mark> marks, @ForAll long seed)
            throws IOException {
        Path file = Files.writeString(Files.createTempFile("marks", ".csv"), "roll,subject,revision,score\n");
        Results<Integer, String> sheets =
                sheets(students, Sources.csv(file, Mark.class).follow());
        Map<Integer, String> heard = new HashMap<>();
        Map<String, Long> tally = new HashMap<>();
        Job job = listen(sheets, heard)
                .and(listen(sheets.values().then().map(sheet -> sheet).reduce(count()), tally));

        try (LiveJob<?> live = JobDriver.withFaults(seed).start(job)) {
            for (Mark mark : marks) {
                live.append(
                        file, "%d,%s,%d,%d\n".formatted(mark.roll(), mark.subject(), mark.revision(), mark.score()));
                live.proceed();
                if (mark.score() % 10 == 0) {
                    live.crash().resume();
                }
            }
            live.settle().stop();
        } finally {
            Files.delete(file);
        }

        assertThat(heard).isEqualTo(sheets(students, marks));
        assertThat(tally).isEqualTo(heard.values().stream().collect(groupingBy(sheet -> sheet, counting())));
    }

    @Property(tries = 50)
    void anInputUnitesWithItselfAndWithItsOwnResults(@ForAll("marks") List<Mark> marks, @ForAll long seed) {
        List<Integer> expected = new ArrayList<>();
        marks.forEach(mark -> expected.add(mark.score()));
        marks.stream().filter(mark -> mark.score() > 50).forEach(mark -> expected.add(mark.roll()));
        expected.addAll(marks.stream()
                .collect(toMap(Mark::roll, Mark::score, Math::max))
                .values());
        expected.sort(null);
        Flow<Mark> all = Job.read(Sources.of(marks, Mark.class));

        Query<List<Integer>> numbers = Job.unite(
                        all.transform(Mark::score),
                        all.filter(mark -> mark.score() > 50).transform(Mark::roll),
                        all.map(Mark::roll, Mark::score).reduce(max()).values().then())
                .oneGroup()
                .reduce(list())
                .values();

        assertThat(numbers.plan().sources()).hasSize(1);
        assertThat(JobDriver.withFaults(seed).collect(numbers)).containsExactly(expected);
    }

    @Property(tries = 50)
    void eachOutputOfAForkGetsItsWholeResult(@ForAll("marks") List<Mark> marks, @ForAll long seed) {
        Map<Integer, Long> perRoll = marks.stream().collect(groupingBy(Mark::roll, counting()));
        Flow<Mark> all = Job.read(Sources.of(marks, Mark.class));
        Results<Integer, Long> counts = all.map(Mark::roll).reduce(count());
        Map<Integer, Long> first = new HashMap<>();
        Map<Long, Long> second = new HashMap<>();
        Map<String, Integer> third = new HashMap<>();

        Job job = listen(counts, first)
                .and(listen(counts.values().then().map(count -> count).reduce(count()), second))
                .and(listen(all.map(Mark::subject, Mark::score).reduce(min()), third));
        JobDriver.withFaults(seed).run(job);

        assertThat(first).isEqualTo(perRoll);
        assertThat(second).isEqualTo(perRoll.values().stream().collect(groupingBy(count -> count, counting())));
        assertThat(third).isEqualTo(marks.stream().collect(toMap(Mark::subject, Mark::score, Math::min)));
    }

    private static <K, R> Job listen(Results<K, R> results, Map<K, R> table) {
        return results.listen(
                updates -> updates.forEach(update -> table.compute(update.key(), (key, old) -> update.value())));
    }

    @Property(tries = 50)
    void aCorrectionReplacesItsRowEvenInAMinimum(
            @ForAll("marks") List<Mark> marks, @ForAll boolean byRevision, @ForAll long seed) {
        Map<String, Integer> expected = latest(marks, byRevision).values().stream()
                .collect(toMap(Mark::subject, Mark::score, Math::min, TreeMap::new));
        Input<Mark> input = Sources.of(marks, Mark.class);

        Input<Mark> corrected = byRevision
                ? input.latest(mark -> new Paper(mark.roll(), mark.subject()), Mark::revision)
                : input.latest(mark -> new Paper(mark.roll(), mark.subject()));

        assertThat(toTable(JobDriver.withFaults(seed)
                        .collect(Job.read(corrected)
                                .map(Mark::subject, Mark::score)
                                .reduce(min()))))
                .isEqualTo(expected);
    }

    @Test
    void aForkReadsStdinOnceAndSharesItsStages(@TempDir Path folder) {
        Results<String, Long> counts =
                Job.read(Sources.lines("-")).map(line -> line).reduce(count());
        Plan plan = counts.write(Sinks.stdout())
                .and(counts.write(Sinks.tsv(folder.resolve("counts.tsv"))))
                .and(counts.then().oneGroup().reduce(count()).write(Sinks.csv(folder.resolve("lines.csv"))))
                .plan();
        ByteArrayOutputStream stdout = new ByteArrayOutputStream();

        try (Run run = Run.open(new ByteArrayInputStream("b\na\nb\n".getBytes(UTF_8)), stdout)) {
            JobDriver.withFaults(1).run(plan, run);
        }

        assertThat(plan.nodes()).hasSize(2);
        assertThat(stdout.toString(UTF_8)).isEqualTo("key,count\na,1\nb,2\n");
        assertThat(folder.resolve("counts.tsv")).hasContent("key\tcount\na\t1\nb\t2\n");
        assertThat(folder.resolve("lines.csv")).hasContent("count\n2\n");
    }

    record Room(int floor, int number) {}

    record Teacher(
            String subject,
            int level,
            String name,
            Room room,
            @Nullable String note) {}

    record Course(String subject, int level) {}

    @Test
    void aLookupGivesTheMatchingRecordOrNull(@TempDir Path folder) throws Exception {
        FileInput<Teacher> teachers = Sources.csv(
                Files.writeString(
                        folder.resolve("teachers.csv"),
                        "Subject,level,name,room.floor,room.number\nart,01,Ana,1,7\nmath,2,Bo,2,3\n"),
                Teacher.class);
        Flow<Mark> marks = Job.read(
                Sources.of(List.of(new Mark(1, "art", 1, 9), new Mark(2, "math", 1, 8), new Mark(3, "music", 2, 7))));

        assertThat(names(marks.lookup(teachers, Mark::subject, BranchesTest::name)))
                .containsExactly("1 Ana 7", "2 Bo 3", "3 nobody");
        assertThat(names(marks.lookup(teachers, "level", Mark::revision, BranchesTest::name)))
                .containsExactly("1 Ana 7", "2 Ana 7", "3 Bo 3");
        assertThat(names(marks.lookup(
                        teachers, mark -> new Course(mark.subject(), mark.revision()), BranchesTest::name)))
                .containsExactly("1 Ana 7", "2 nobody", "3 nobody");
        assertThatThrownBy(() -> names(marks.lookup(teachers, Mark::score, BranchesTest::name)))
                .hasMessageContainingAll("BranchesTest.java:", "\"score\"");
    }

    private static String name(Mark mark, Teacher teacher) {
        return mark.roll()
                + (teacher == null
                        ? " nobody"
                        : " " + teacher.name() + " " + teacher.room().number());
    }

    private static List<String> names(Flow<String> flow) {
        return JobDriver.withFaults(3).collect(flow.map(name -> name).keys());
    }

    @Test
    void branchesThatDoNotFitAreRefused() {
        Flow<Student> students = Job.read(Sources.of(List.of(), Student.class));
        Flow<Fact> facts = Job.unite(students, Job.read(Sources.of(List.of(), Mark.class)));
        Pairs<Integer, Student> rolls = students.map(Student::roll);
        Job toFile = rolls.keys().write(Sinks.csv("rolls.csv"));

        assertThatThrownBy(() -> facts.map(Fact::roll).reduce(countDistinct()).plan())
                .hasMessageContainingAll("the united flows differ", "Student", "Mark");
        assertThatThrownBy(() -> Job.unite(windowed(rolls, 1), windowed(rolls, 2))
                        .oneGroup()
                        .sameWindows()
                        .keys()
                        .plan())
                .hasMessageContainingAll("the united flows differ", "PT1S", "PT2S");
        assertThatThrownBy(() -> toFile.and(rolls.reduce(count()).write(Sinks.csv("./rolls.csv"))))
                .hasMessageContaining("and: both write to");
        assertThatThrownBy(() -> toFile.and(rolls.keys().write(Sinks.stdout()).parallelism(2)))
                .hasMessageContaining("has settings of its own");
        assertThatThrownBy(() -> Job.unite(Job.read(Sources.lines("-")), Job.read(Sources.lines("-")))
                        .map(line -> line)
                        .keys()
                        .plan())
                .hasMessageContaining("can be read only once");
    }

    private static Flow<Long> windowed(Pairs<Integer, Student> rolls, int seconds) {
        return rolls.window(Windows.tumbling(ofSeconds(seconds)).byArrival())
                .reduce(count())
                .values()
                .then();
    }
}
