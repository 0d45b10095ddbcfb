package dev.stormfold.core.input;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Deals lanes to the tasks that read them. A lane goes to a host that holds it, if any task is on one. */
public final class Deal {
    private Deal() {}

    /**
     * The task of each lane. Among those that it may go to, that is the one with the fewest bytes so far.
     *
     * @param hosts by task; an empty name is no host's
     */
    public static int[] of(List<Share> lanes, List<String> hosts) {
        Map<String, List<Integer>> tasksByHost = new HashMap<>();
        for (int task = 0; task < hosts.size(); task++) {
            tasksByHost
                    .computeIfAbsent(shortName(hosts.get(task)), any -> new ArrayList<>())
                    .add(task);
        }
        List<Integer> all = IntStream.range(0, hosts.size()).boxed().toList();
        List<List<Integer>> choices = new ArrayList<>();
        for (Share lane : lanes) {
            List<Integer> near = lane.hosts().stream()
                    .map(Deal::shortName)
                    .distinct()
                    .flatMap(host -> tasksByHost.getOrDefault(host, List.of()).stream())
                    .toList();
            choices.add(near.isEmpty() ? all : near);
        }
        long[] bytes = lanes.stream().mapToLong(Share::bytes).toArray();
        // Those with the least choice go first, and then the largest, so that the rest can fill the gaps.
        List<Integer> order = IntStream.range(0, lanes.size())
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(
                                lane -> choices.get(lane).size())
                        .thenComparingLong(lane -> -bytes[lane]))
                .toList();
        long[] loads = new long[hosts.size()];
        int[] tasks = new int[lanes.size()];
        for (int lane : order) {
            tasks[lane] = Collections.min(choices.get(lane), Comparator.comparingLong(task -> loads[task]));
            loads[tasks[lane]] += bytes[lane];
        }
        return tasks;
    }

    /** Storm and a file system may not agree on whether a host's name has its domain. An address stays whole. */
    private static String shortName(String host) {
        int dot = host.indexOf('.');
        return (dot < 0 || host.matches("[0-9.]+") ? host : host.substring(0, dot)).toLowerCase(Locale.ROOT);
    }
}
