package dev.stormfold.core.board;

import static org.assertj.core.api.Assertions.fail;

import dev.stormfold.core.Place;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.engine.Mode;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.OutputFormat;
import dev.stormfold.core.plan.Parallelism;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Shape;
import dev.stormfold.core.plan.StageBuilder;
import dev.stormfold.core.plan.Upkeep;
import dev.stormfold.core.run.Guard;
import dev.stormfold.core.run.Run;
import dev.stormfold.core.state.StateDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A job with state, whose workers a test plays by hand, with no Storm. */
final class Submitted implements AutoCloseable {
    static final String LANE = "input-1-lane-0";

    final Path state;
    Source source = new Source.Counter(100, true, 0);
    Output output = new Output.Stdout(OutputFormat.CSV, false);
    boolean fresh;
    Shape shape;

    /** What went to Storm's error report. */
    final List<Throwable> errors = Collections.synchronizedList(new ArrayList<>());

    private final List<Guard> tasks = new ArrayList<>();
    private int ports;

    Submitted(Path state) {
        this.state = state;
    }

    Plan plan() {
        StageBuilder stage = new StageBuilder();
        stage.output("n", stage.key("n", stage.input(new Field("n", Type.TEXT, Place.NOWHERE))));
        return new Plan("job", source, List.of(stage.build()), output, null, Parallelism.DEFAULT, Map.of())
                .withUpkeep(new Upkeep(state.toString(), fresh, 1, Upkeep.REFRESH, ""));
    }

    private Shape prepare() {
        return StateDirectory.prepare(
                plan(), new Shape(List.of(1), 1, UUID.randomUUID().toString()), List.of(LANE));
    }

    /** As our own client does. */
    Board submit(String topology) {
        try (Handover handover = Handover.afterAskingNimbus(plan())) {
            shape = handover.prepare(this::prepare);
            return handover.to(topology);
        }
    }

    /** As for {@code storm jar}, where the workers claim the state. */
    void wire() {
        shape = Handover.toWhoeverSubmits(plan(), this::prepare);
    }

    /** Starts a new worker that has this one task, and opens that. */
    Guard start(String topology, int task) {
        Mode mode = new Mode(source.follows(), state.toString(), shape.writer(), false);
        Seat seat = new Seat("read", task, 0, "far", ++ports, List.of(-1, task), errors::add);
        Guard guard = Member.admit(Map.of(Run.TOPOLOGY_ID, topology), mode, seat);
        guard.opened();
        tasks.add(guard);
        return guard;
    }

    /** Returns once the worker has done all that it will do about its outcome. */
    static void awaitClosed(Guard task) {
        AtomicBoolean closed = new AtomicBoolean();
        task.run().onClose(() -> closed.set(true));
        until(closed::get);
    }

    static void shutDown(Guard task) {
        task.release();
        awaitClosed(task);
    }

    static void until(BooleanSupplier condition) {
        for (long start = System.nanoTime(); !condition.getAsBoolean(); LockSupport.parkNanos(10_000_000)) {
            if (System.nanoTime() - start > 60e9) {
                fail("still not so after a minute");
            }
        }
    }

    static void age(Path file) throws IOException {
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(60)));
    }

    @Override
    public void close() {
        tasks.forEach(Submitted::shutDown);
    }
}
