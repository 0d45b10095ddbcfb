package dev.stormfold.topologies.testing;

import dev.stormfold.core.input.Source;
import dev.stormfold.core.plan.Feed;
import dev.stormfold.core.plan.Node;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.core.window.Span;
import dev.stormfold.core.window.Window;
import dev.stormfold.topologies.testing.Group.Name;
import dev.stormfold.topologies.testing.Group.Value;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A job, and the same in plain Java.
 *
 * @param window that of its first stage, or null
 * @param unit about how far apart the times of its rows should be
 * @param nodes its outputs, given its inputs
 * @param expected the rows of each output, given those of the first stage by window and key
 */
record Trial(
        String name,
        Window window,
        Duration unit,
        boolean latest,
        int inputs,
        Function<List<Source>, List<Node>> nodes,
        Function<Oracle, List<List<Group>>> expected) {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration LONG = Duration.ofDays(1000);
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    static final Trial PLAIN = single("plain", null, SECOND);
    static final Trial TUMBLING = single("tumbling", seconds(10, 10, 3), SECOND);

    static List<Trial> all() {
        Window tumbling = TUMBLING.window;
        Window hopping = seconds(12, 4, 2);
        Window sessions = window(true, span(4), span(4), ZoneOffset.UTC, Duration.ofSeconds(6));
        Span day = Span.of(Duration.ofDays(1));
        return List.of(
                PLAIN,
                TUMBLING,
                single("hopping", hopping, SECOND),
                single("hopping by uneven panes", seconds(31, 6, 0), SECOND),
                single("sessions", sessions, SECOND),
                single("counts", window(false, Span.rows(3), Span.rows(3), ZoneOffset.UTC, Duration.ZERO), SECOND),
                single("hopping counts", window(false, Span.rows(5), Span.rows(2), ZoneOffset.UTC, LONG), SECOND),
                single("days", window(false, day, day, BERLIN, Duration.ofHours(5)), Duration.ofHours(3)),
                single(
                        "months",
                        window(false, Span.months(1), Span.months(1), BERLIN, Duration.ZERO),
                        Duration.ofHours(61)),
                single("final hopping", finalOnly(hopping), SECOND),
                single("final sessions", finalOnly(sessions), SECOND),
                single("top", null, steps -> steps.top(2, "total"), groups -> Group.top(groups, 2)),
                single("top of each window", hopping, steps -> steps.top(2, "total"), groups -> Group.top(groups, 2)),
                single("having", null, steps -> steps.having("total > 0"), Trial::positive),
                single("having in windows", tumbling, steps -> steps.having("total > 0"), Trial::positive),
                corrections(),
                latest("latest in windows", window(false, span(12), span(4), ZoneOffset.UTC, LONG)),
                latest("latest with late rows", seconds(10, 10, 8)),
                latest("latest with late rows, hopping", seconds(12, 4, 9)),
                latest("latest with late rows, final", finalOnly(tumbling)),
                carried("carried", hopping),
                carried("carried final", finalOnly(tumbling)),
                united("united", null),
                united("united windows", tumbling),
                forked(),
                diamond());
    }

    @Override
    public String toString() {
        return name;
    }

    private static Trial single(String name, Window window, Duration unit) {
        Stage stage = byKey(window).build();
        return new Trial(name, window, unit, false, 1, chain(stage), oracle -> List.of(oracle.groups()));
    }

    private static Trial single(
            String name, Window window, UnaryOperator<Steps> more, UnaryOperator<List<Group>> inJava) {
        Stage stage = more.apply(byKey(window)).build();
        return new Trial(
                name, window, SECOND, false, 1, chain(stage), oracle -> List.of(inJava.apply(oracle.groups())));
    }

    /** A correction moves a row to another key, and that key to another count. */
    static Trial corrections() {
        Stage first = byKey(null).latest().build();
        Stage second = byCount(Steps.after(first)).build();
        Stage third = Steps.after(second).summing("high").build();
        return new Trial(
                "latest through two later stages", null, SECOND, true, 1, chain(first, second, third), oracle -> {
                    List<Group> highs = Group.regroup(
                            byCount(oracle.groups()),
                            any -> "",
                            group -> group.values().getMax());
                    return List.of(Group.orEmptyTotal(highs));
                });
    }

    private static Trial latest(String name, Window window) {
        Stage stage = byKey(window).latest().build();
        return new Trial(name, window, SECOND, true, 1, chain(stage), oracle -> List.of(oracle.groups()));
    }

    private static Trial carried(String name, Window window) {
        Stage first = byKey(window).having("total > 0").build();
        Stage second = byCount(Steps.after(first).carry(window)).build();
        Stage third = Steps.after(second).carry(window).summing("low").build();
        return new Trial(name, window, SECOND, false, 1, chain(first, second, third), oracle -> {
            List<Group> counted = byCount(positive(oracle.groups()));
            return List.of(
                    Group.regroup(counted, any -> "", group -> group.values().getMin()));
        });
    }

    private static Trial united(String name, Window window) {
        List<Stage> copies = List.of(byKey(window).build(), byKey(window).build());
        Function<List<Source>, List<Node>> nodes = inputs -> List.of(
                new Node(List.of(Feed.of(inputs.get(0), copies.get(0)), Feed.of(inputs.get(1), copies.get(1)))));
        return new Trial(name, window, SECOND, false, 2, nodes, oracle -> List.of(oracle.groups()));
    }

    /** A stage goes both to an output and to a later stage, and another stage reads the same input. */
    private static Trial forked() {
        Stage first = byKey(null).build();
        Stage later = byCount(Steps.after(first)).build();
        Stage beside = Steps.first().summing("v").build();
        Function<List<Source>, List<Node>> nodes = inputs -> {
            Node shared = Node.chain(inputs.get(0), List.of(first));
            return List.of(
                    shared, new Node(List.of(Feed.of(shared, later))), Node.chain(inputs.get(0), List.of(beside)));
        };
        return new Trial(
                "forked",
                null,
                SECOND,
                false,
                1,
                nodes,
                oracle -> List.of(
                        oracle.groups(), byCount(oracle.groups()), Group.orEmptyTotal(Group.of(unkeyed(oracle)))));
    }

    /** The totals of a stage are united with the rows that they came from. */
    private static Trial diamond() {
        Stage first = byKey(null).build();
        Stage totals = Steps.after(first).summing("total").build();
        Stage rows = Steps.first().summing("v").build();
        Function<List<Source>, List<Node>> nodes = inputs -> List.of(new Node(
                List.of(Feed.of(Node.chain(inputs.get(0), List.of(first)), totals), Feed.of(inputs.get(0), rows))));
        return new Trial("forked and united", null, SECOND, false, 1, nodes, oracle -> {
            Stream<Value> sums =
                    oracle.groups().stream().map(group -> new Value(new Name(group.window(), ""), group.total()));
            return List.of(Group.orEmptyTotal(Group.of(Stream.concat(sums, unkeyed(oracle)))));
        });
    }

    private static Stream<Value> unkeyed(Oracle oracle) {
        return oracle.values().stream().map(value -> new Value(new Name(Group.Edges.NONE, ""), value.value()));
    }

    private static Steps byKey(Window window) {
        return Steps.first().window(window).key("k", "k").summing("v");
    }

    private static Steps byCount(Steps steps) {
        return steps.key("rest", "n % 3").summing("total");
    }

    private static List<Group> byCount(List<Group> groups) {
        return Group.regroup(groups, group -> "" + group.values().getCount() % 3, Group::total);
    }

    private static List<Group> positive(List<Group> groups) {
        return groups.stream().filter(group -> group.total() > 0).toList();
    }

    private static Function<List<Source>, List<Node>> chain(Stage... stages) {
        return inputs -> List.of(Node.chain(inputs.get(0), List.of(stages)));
    }

    private static Window seconds(int size, int slide, int lateness) {
        return window(false, span(size), span(slide), ZoneOffset.UTC, Duration.ofSeconds(lateness));
    }

    static Span span(int seconds) {
        return Span.of(Duration.ofSeconds(seconds));
    }

    /** No track falls idle, since only then would timing matter. */
    private static Window window(boolean sessions, Span size, Span slide, ZoneId zone, Duration lateness) {
        return new Window(sessions, size, slide, zone, lateness, Window.AHEAD, LONG, false);
    }

    private static Window finalOnly(Window w) {
        return new Window(w.sessions(), w.size(), w.slide(), w.zone(), w.lateness(), w.ahead(), w.idle(), true);
    }
}
