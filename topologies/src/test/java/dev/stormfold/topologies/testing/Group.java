package dev.stormfold.topologies.testing;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summarizingLong;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** A row of a result, as plain Java works it out. */
record Group(Name name, LongSummaryStatistics values) {
    /** The edges of a window, as instants or as counts. */
    record Edges(long start, long end, boolean counts, boolean closed) {
        static final Edges NONE = new Edges(0, 0, false, false);

        String text() {
            if (equals(NONE)) {
                return "";
            }
            return counts
                    ? start + " " + end + " "
                    : Instant.ofEpochSecond(start) + " " + Instant.ofEpochSecond(end) + " ";
        }
    }

    /** The key is empty in a stage that has none. */
    record Name(Edges window, String key) {}

    record Value(Name name, long value) {}

    private static final Comparator<Group> IN_ORDER = comparing(
                    (Group group) -> group.window().start())
            .thenComparing(group -> group.window().end())
            .thenComparing(group -> group.name.key);

    static List<Group> of(Stream<Value> values) {
        return values.collect(groupingBy(Value::name, summarizingLong(Value::value))).entrySet().stream()
                .map(entry -> new Group(entry.getKey(), entry.getValue()))
                .sorted(IN_ORDER)
                .toList();
    }

    /** A later stage, which keeps the windows. */
    static List<Group> regroup(List<Group> groups, Function<Group, String> key, ToLongFunction<Group> value) {
        return of(groups.stream()
                .map(group -> new Value(new Name(group.window(), key.apply(group)), value.applyAsLong(group))));
    }

    /** With no key and no window, there is a row even for no values. */
    static List<Group> orEmptyTotal(List<Group> groups) {
        return groups.isEmpty() ? List.of(new Group(new Name(Edges.NONE, ""), new LongSummaryStatistics())) : groups;
    }

    /** The largest totals of each window, with ties by key. */
    static List<Group> top(List<Group> groups, int rows) {
        List<Group> top = new ArrayList<>();
        for (Edges window : groups.stream().map(Group::window).distinct().toList()) {
            groups.stream()
                    .filter(group -> group.window().equals(window))
                    .sorted(comparing(group -> -group.total()))
                    .limit(rows)
                    .forEach(top::add);
        }
        return top;
    }

    Edges window() {
        return name.window;
    }

    long total() {
        return values.getSum();
    }

    String text() {
        return window().text() + (name.key.isEmpty() ? "" : name.key + " ") + values.getCount() + " "
                + (values.getCount() == 0 ? "null null null" : total() + " " + values.getMin() + " " + values.getMax());
    }
}
