package dev.stormfold.topologies.testing;

import dev.stormfold.core.JobException;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.run.Surroundings;
import dev.stormfold.core.state.Store;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One copy of one task. As in a worker process of its own, it shares nothing with other copies but the world. */
final class Worker implements Surroundings {
    final int task;
    final Object component;
    final Run run;

    /** For a stale twin: the steps at which it wakes and dies, and its share of the task's tuples. */
    long thawsAt;

    long diesAt = Long.MAX_VALUE;
    double share;

    private final Simulation simulation;

    /** What its threads may do next: saves, and calls that came while it stood still. */
    private final List<Runnable> chores = new ArrayList<>();

    private int underWay;
    private boolean held;
    private boolean dead;

    /** Unwinds a worker that has died in the middle of something. */
    private static final class Killed extends RuntimeException {
        Killed() {
            super(null, null, false, false);
        }
    }

    Worker(int task, Object component, Run caller, Simulation simulation) {
        this.task = task;
        this.component = component;
        this.simulation = simulation;
        run = caller.sibling();
        run.surround(this);
    }

    World world() {
        return simulation.world();
    }

    boolean isDead() {
        return dead;
    }

    boolean isAwake() {
        return !dead && !held && simulation.steps() >= thawsAt;
    }

    boolean hasChores() {
        return !chores.isEmpty() && isAwake();
    }

    /** Calls into the component, now or when it wakes. */
    <T> void call(Class<T> type, Consumer<T> call) {
        if (isAwake()) {
            perform(() -> call.accept(type.cast(component)));
        } else if (!dead) {
            chores.add(() -> call(type, call));
        }
    }

    void doChore() {
        Faults faults = world().faults;
        perform(chores.remove(faults.areOn() ? faults.random().nextInt(chores.size()) : 0));
    }

    private void perform(Runnable work) {
        underWay++;
        work.run();
        underWay--;
        simulation.noteOutcome(this);
        buryIfDead();
    }

    void kill() {
        dead = true;
        run.fail(JobException.interrupted());
        buryIfDead();
    }

    /** Closing its run gives back what the end of a process would: open files and connections. It waits for saves. */
    private void buryIfDead() {
        if (dead && underWay == 0) {
            run.close();
        }
    }

    /** Whether an output is away just now. */
    boolean isTurnedAway() {
        simulation.noteActivity();
        return world().faults.areOn() && world().faults.random().nextInt(10) == 0;
    }

    /** Lets a mishap strike. A save has a thread of its own, but a task that is publishing can do nothing else. */
    void reach(Faults.Moment moment) {
        checkAlive();
        held = moment == Faults.Moment.BEFORE_PUBLISHING || moment == Faults.Moment.AFTER_PUBLISHING;
        simulation.strike(moment, this);
        held = false;
        checkAlive();
    }

    private void checkAlive() {
        if (dead) {
            throw new Killed();
        }
    }

    @Override
    public long now() {
        return world().now;
    }

    @Override
    public void inBackground(Runnable work) {
        simulation.noteActivity();
        chores.add(work);
    }

    @Override
    public Store store(String state, String part) {
        return new Disk(world().faults.disk(world().store(part)));
    }

    /** A store with the boundaries of each save marked. */
    private final class Disk implements Store {
        private final Store store;

        Disk(Store store) {
            this.store = store;
        }

        @Override
        public boolean create(long number, List<byte[]> content) throws IOException {
            reach(Faults.Moment.BEFORE_FILE);
            boolean created = store.create(number, content);
            reach(Faults.Moment.AFTER_FILE);
            return created;
        }

        @Override
        public void delete(long number) throws IOException {
            reach(Faults.Moment.CLEANING_UP);
            store.delete(number);
        }

        @Override
        public List<Long> list() throws IOException {
            return store.list();
        }

        @Override
        public boolean has(long number) throws IOException {
            return store.has(number);
        }

        @Override
        public byte @Nullable [] read(long number, int most) throws IOException {
            return store.read(number, most);
        }

        @Override
        public long reached() throws IOException {
            return store.reached();
        }

        @Override
        public String name(long number) {
            return store.name(number);
        }
    }
}
