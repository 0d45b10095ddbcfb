package dev.stormfold.cluster;

import static java.util.Objects.requireNonNull;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.board.Board;
import dev.stormfold.core.board.Outcome;
import dev.stormfold.core.board.Progress;
import dev.stormfold.core.plan.Synopsis;
import dev.stormfold.core.run.Summary;
import dev.stormfold.topologies.wiring.Wiring;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.RebalanceOptions;
import org.jspecify.annotations.Nullable;

/** One submission of a job. A topology never ends by itself: it keeps its slots until {@link #await} or {@link #stop}. */
public final class ClusterJob {
    private static final Duration TO_DRAIN = Duration.ofSeconds(60);
    private static final Duration TO_REMOVE = Duration.ofSeconds(60);
    private static final Duration BLINDNESS = Duration.ofSeconds(60);
    private static final String RESUMES = "Submit it again, and it resumes from its state.";

    private final Cluster cluster;
    private final String name;
    private final String id;
    private final Map<String, Object> settings;
    private final Synopsis synopsis;
    private List<Progress.Notice> told = List.of();

    ClusterJob(Cluster cluster, String name, String id, Map<String, Object> settings) {
        this.cluster = cluster;
        this.name = name;
        this.id = id;
        this.settings = settings;
        synopsis = requireNonNull(Synopsis.in(settings));
    }

    /** The topology's name. */
    public String name() {
        return name;
    }

    /** Storm's id for this submission, which names its logs. */
    public String id() {
        return id;
    }

    public Status status() {
        return cluster.talk(this::status);
    }

    Status status(Link link) {
        return requireNonNull(new Watch(this, link).glance().status());
    }

    /** Waits for the job to end, removes its topology and returns its summary, or throws its failure. */
    public Summary await() {
        return await(status -> {});
    }

    /** Likewise, and tells how the job stands at least once a second while Nimbus answers. */
    public Summary await(Consumer<Status> watcher) {
        return cluster.talk(link -> {
            Outcome outcome = awaitOutcome(new Watch(this, link), watcher);
            removeOrSay(link, outcome, TO_REMOVE);
            if (outcome.summary() != null) {
                return outcome.summary();
            }
            throw outcome.failure() != null
                    ? outcome.failure()
                    : JobException.failed("the job was stopped before its end\n" + RESUMES);
        });
    }

    private Outcome awaitOutcome(Watch watch, Consumer<Status> watcher) {
        Pause sinceSeen = new Pause();
        String error = null;
        for (Pause pause = new Pause(); ; pause.take()) {
            Outcome outcome = watch.look();
            if (outcome != null) {
                return outcome;
            }
            Status status = watch.status();
            if (status != null) {
                watcher.accept(status);
                if (status.error() != null && !status.error().equals(error)) {
                    error = status.error();
                    notice(error);
                }
            }
            if (watch.reports().unseen() == null) {
                sinceSeen = new Pause();
            } else if (sinceSeen.hasLasted(BLINDNESS)) {
                throw JobException.failed(
                        "cannot tell when the job ends: " + watch.reports().unseen()
                                + "\nIt is still on the cluster. Watch it from a machine that has its state.");
            }
        }
    }

    /** As {@link #stop(Duration)}, with a minute to drain. */
    public Optional<Summary> stop() {
        return stop(TO_DRAIN);
    }

    /**
     * Has the job save what it has read, and publish that if it follows. Then removes the topology, drained or not, and
     * returns once its name is free. The state is sound either way.
     *
     * @return the summary, unless a bounded job was stopped short of its end or the job did not drain: a notice says which
     */
    public Optional<Summary> stop(Duration limit) {
        return cluster.talk(link -> {
            Watch watch = new Watch(this, link).glance();
            skipNotices(watch);
            Outcome earlier = watch.outcome();
            Outcome outcome = earlier != null ? earlier : drain(watch, limit);
            remove(link, outcome, TO_REMOVE);
            if (outcome.failure() != null) {
                if (earlier == null) {
                    throw outcome.failure();
                }
                notice("the job had failed: " + outcome.failure().getMessage());
            }
            return Optional.ofNullable(outcome.summary());
        });
    }

    private Outcome drain(Watch watch, Duration limit) {
        Status status = requireNonNull(watch.status());
        if (status.progress() == null
                || status.state() == Status.State.WAITING
                || status.state() == Status.State.INACTIVE) {
            return cutShort(status.progress() == null ? watch.reports().unseen() : "it is not running");
        }
        board().requestStop();
        for (Pause pause = new Pause(); !pause.hasLasted(limit); pause.take()) {
            Outcome outcome = watch.look();
            if (outcome != null) {
                return outcome;
            }
            Progress progress = watch.reports().progress();
            if (progress != null && progress.drained() && !synopsis.follows()) {
                Outcome first = board().end(Outcome.stopped());
                if (first.isStopped()) {
                    notice("stopped before the end of the input, with all that was read saved. " + RESUMES);
                }
                return first;
            }
        }
        Outcome first = board().end(Outcome.stopped());
        return first.isStopped() ? cutShort("it took more than " + limit.toSeconds() + " s") : first;
    }

    private Outcome cutShort(@Nullable String why) {
        notice("stopping the job without draining it: " + why
                + (synopsis.state() == null ? "" : "\nNothing is lost. " + RESUMES));
        return Outcome.stopped();
    }

    /** Spreads the job over this many workers, and returns when it runs again. */
    public void rebalance(int workers) {
        if (workers < 1) {
            throw JobException.invalid("a job needs at least one worker");
        }
        cluster.talk(link -> {
            Watch watch = new Watch(this, link).glance();
            skipNotices(watch);
            Status before = requireNonNull(watch.status());
            if (!Set.of(Status.State.RUNNING, Status.State.STARTING, Status.State.WAITING, Status.State.ACTIVE)
                    .contains(before.state())) {
                throw JobException.failed("the job is " + before.state().name().toLowerCase(Locale.ROOT)
                        + ", so it cannot be rebalanced\nSee its status.");
            }
            Capacity capacity = Capacity.of(link);
            capacity.requireSlots(workers, before.workers().size());
            RebalanceOptions options = new RebalanceOptions();
            // Storm's wait lets tuples drain. Ours are sent again.
            options.set_wait_secs(0);
            options.set_num_workers(workers);
            options.set_num_executors(Wiring.executors(link.ask(nimbus -> nimbus.getUserTopology(id)), workers));
            link.tell(nimbus -> nimbus.rebalance(name, options));
            watch.awaitSlots(capacity, workers);
            if (before.progress() == null) {
                notice("cannot tell when the workers run again: "
                        + watch.reports().unseen());
            } else {
                watch.awaitWorkers(before.error());
            }
            return workers;
        });
    }

    /** As {@link #remove}, for when the job's result matters more than its slots. */
    void removeOrSay(Link link, @Nullable Outcome outcome, Duration limit) {
        try {
            remove(link, outcome, limit);
        } catch (JobException | Link.Away e) {
            notice("the topology " + Hints.quote(name) + " may still hold its slots, until you stop it: "
                    + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
        }
    }

    /** Halts the tasks with an outcome, unless the state was never theirs, and returns when Nimbus has let go. */
    void remove(Link link, @Nullable Outcome outcome, Duration limit) {
        if (outcome != null && reports().unseen() == null) {
            try {
                board().end(outcome);
            } catch (JobException readOnly) {
                // Killing the topology halts them too, a little later.
            }
        }
        KillOptions now = new KillOptions();
        now.set_wait_secs(0);
        boolean killed = false;
        for (Pause pause = new Pause(); ; pause.take()) {
            try {
                // Nimbus kills by name, which may be another submission's by now.
                if (link.ask(Nimbus.Iface::getTopologySummaries).stream()
                        .noneMatch(other -> other.get_id().equals(id))) {
                    return;
                }
                if (!killed) {
                    link.tell(nimbus -> nimbus.killTopologyWithOpts(name, now));
                    killed = true;
                }
                if (pause.hasLasted(limit)) {
                    throw JobException.failed(
                            "Nimbus has not removed the topology in " + limit.toSeconds() + " s\nSee its log.");
                }
            } catch (Link.Gone e) {
                return;
            } catch (Link.Away e) {
                if (pause.hasLasted(limit)) {
                    throw e;
                }
            }
        }
    }

    private void skipNotices(Watch watch) {
        Progress progress = watch.reports().progress();
        synchronized (this) {
            told = progress == null ? told : progress.notices();
        }
    }

    synchronized void passOn(List<Progress.Notice> notices) {
        notices.stream().filter(notice -> !told.contains(notice)).forEach(notice -> notice(notice.text()));
        told = notices;
    }

    void notice(String line) {
        cluster.notice(line);
    }

    Reports reports() {
        return Reports.read(synopsis.state(), id);
    }

    private Board board() {
        return Board.of(requireNonNull(synopsis.state()), id);
    }

    Synopsis synopsis() {
        return synopsis;
    }

    @Nullable
    Object setting(String key) {
        return settings.get(key);
    }
}
