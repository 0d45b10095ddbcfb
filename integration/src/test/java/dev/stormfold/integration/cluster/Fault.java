package dev.stormfold.integration.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stormfold.dev.StormCluster;
import dev.stormfold.dev.StormCluster.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What happens to a {@link Trial}. Each fault waits for input to flow before it strikes, and again afterwards. */
interface Fault {
    Set<String> HOLDERS_OF_STATE = Set.of("read", "reduce", "reduce-2", "sink");

    /** Starts the job, and returns when it has recovered. */
    void strike(Trial trial) throws Exception;

    /** Kills a worker that has a part of every component. */
    static void killBusiest(Trial trial) throws Exception {
        trial.start(Trial.SPREAD, 2);
        trial.awaitFlow();
        Worker victim = trial.holderOf("sink");
        assertThat(victim.components()).containsAll(HOLDERS_OF_STATE);
        kill(trial, victim);
        trial.awaitFlow();
    }

    /** Kills the worker that has all of one component, and nothing else that holds state. */
    static Fault killOnly(String component) {
        return trial -> {
            kill(trial, startApart(trial, component));
            trial.awaitFlow();
        };
    }

    /** The same, while a bounded job's first stage hands its result to the second. */
    static Fault killInHandover(String component) {
        return trial -> {
            Worker victim = startApart(trial, component);
            trial.await(() -> trial.saves("stage-2-shard-0") > 2);
            trial.cluster.freeze(victim.pid());
            long before = trial.saves("stage-2-shard-0");
            kill(trial, victim);
            // What was on its way is saved at once, so more than that shows that the handover was cut.
            trial.await(() -> trial.saves("stage-2-shard-0") > before + 2);
        };
    }

    /** The same, while a bounded job's result is partly written. */
    static Fault killInPublishing(String component) {
        return trial -> {
            Worker victim = startApart(trial, component);
            trial.await(((BoundedTrial) trial)::isPublishing);
            kill(trial, victim);
        };
    }

    private static Worker startApart(Trial trial, String component) throws Exception {
        trial.start(Trial.APART, 4);
        trial.awaitFlow();
        Worker holder = trial.holderOf(component);
        assertThat(holder.components()).filteredOn(HOLDERS_OF_STATE::contains).containsExactly(component);
        return holder;
    }

    private static void kill(Trial trial, Worker victim) throws Exception {
        trial.cluster.kill(victim.pid());
        assertThat(trial.isUnfinished()).isTrue();
        awaitReplacement(trial, victim);
    }

    private static Worker awaitReplacement(Trial trial, Worker old) throws Exception {
        Predicate<Worker> replaces =
                worker -> worker.pid() != old.pid() && worker.components().containsAll(old.components());
        return trial.awaitWorkers(all -> all.stream().anyMatch(replaces)).stream()
                .filter(replaces)
                .findFirst()
                .orElseThrow();
    }

    /** Freezes a worker, and its supervisor, which would kill it. It wakes once Nimbus has replaced it elsewhere. */
    static void wakeBesideReplacement(Trial trial) throws Exception {
        StormCluster cluster = trial.cluster;
        // Storm then logs each tuple that a task has executed.
        trial.settings = " --conf topology.debug=true";
        trial.start(Trial.SPREAD, 2);
        trial.awaitFlow();
        Worker old = trial.holderOf("sink");
        assertThat(old.components()).containsAll(HOLDERS_OF_STATE);
        long supervisor = cluster.supervisorPid(old.supervisor());
        cluster.freeze(supervisor);
        try {
            cluster.freeze(old.pid());
            Worker replacement = awaitReplacement(trial, old);
            trial.awaitFlow();
            long before = partialsTaken(old);

            cluster.wake(old.pid());

            // The old copy does not merely live: its reducers work on their stale state.
            trial.await(() -> partialsTaken(old) > before);
            assertThat(cluster.pids()).contains(old.pid(), replacement.pid());
            trial.awaitFlow();
        } finally {
            cluster.wake(supervisor);
        }
        trial.await(() -> !cluster.pids().contains(old.pid()));
    }

    private static long partialsTaken(Worker worker) throws IOException {
        try (Stream<String> lines = Files.lines(worker.log(), ISO_8859_1)) {
            return lines.filter(line -> line.contains("Execute done TUPLE source: map:"))
                    .count();
        }
    }

    /** The job goes on without Nimbus, and the command that waits for it outlasts the gap. */
    static void restartNimbus(Trial trial) throws Exception {
        trial.start(Trial.SPREAD, 2);
        trial.awaitFlow();
        trial.cluster.killNimbus();
        try {
            trial.awaitFlow();
        } finally {
            trial.cluster.startNimbus();
        }
        trial.awaitFlow();
    }

    static void rebalance(Trial trial) throws Exception {
        trial.start(Trial.SPREAD, 2);
        trial.awaitFlow();
        for (int workers : List.of(4, 1)) {
            trial.run("rebalance " + trial.name + " --workers " + workers);
            assertThat(trial.awaitWorkers(all -> all.size() == workers))
                    .allMatch(worker -> worker.components().containsAll(List.of("map", "reduce")));
            trial.awaitFlow();
        }
    }

    static void stopAndSubmit(Trial trial) throws Exception {
        trial.start(Trial.SPREAD, 2);
        trial.awaitFlow();
        for (int workers : List.of(3, 1)) {
            // A job that follows has no other end. For a bounded one, the command that waits gets no result.
            trial.stop(trial instanceof FollowingTrial ? 0 : 1);
            assertThat(trial.isUnfinished()).isTrue();
            trial.submit(workers);
            trial.awaitFlow();
        }
    }
}
