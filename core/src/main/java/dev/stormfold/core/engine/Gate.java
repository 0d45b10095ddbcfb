package dev.stormfold.core.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stormfold.core.bytes.ByteReader;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Fault;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.fold.Block;
import dev.stormfold.core.fold.Folder;
import dev.stormfold.core.fold.KeyLayout;
import dev.stormfold.core.input.Origin;
import dev.stormfold.core.key.Slices;
import dev.stormfold.core.lane.Message;
import dev.stormfold.core.output.DelimitedRows;
import dev.stormfold.core.output.Rejects;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.core.run.Counts;
import dev.stormfold.core.window.Grid;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Judges stamped blocks by what their tracks had shown before their chunk, and sets late values aside. */
final class Gate {
    private final Round round;
    private final Stage.Windowing windowing;
    private final Grid grid;
    private final Watermark watermark;

    /** A row that may be corrected counts in all its windows or in none. */
    private final boolean allOrNone;

    Gate(Round round, Stage.Windowing windowing, Watermark watermark) {
        this.round = round;
        this.windowing = windowing;
        this.watermark = watermark;
        grid = new Grid(windowing.window(), false);
        allOrNone = round.gate() != null || round.isCorrected();
    }

    /** Adds what is on time to a folder, and accounts for all of it. */
    void pass(Message partial, List<Cover.Track> tracks, Folder folder, Ledger ledger) {
        long[] open = tracks.stream()
                .mapToLong(track -> watermark.openFor(partial.lane(), track.id()))
                .toArray();
        ByteWriter late = new ByteWriter();
        ByteReader in = new ByteReader(partial.body());
        for (int section = 0; in.hasMore(); section++) {
            int length = in.readSize();
            for (int end = in.position() + length; in.position() < end; ) {
                long[] pairs = in.readLongs(in.readSize());
                Block block = judge(Block.read(in), pairs, tracks, open, ledger, late);
                Slices keys = round.gate() == null ? block.keys() : KeyLayout.withoutPrefix(block.keys());
                folder.add(section, new Block(keys, block.states()));
            }
        }
        if (late.size() > 0) {
            ledger.rejects()
                    .add(Rejects.Block.of(round.index(), Rejects.Block.order(partial.lane(), partial.number()), late));
        }
    }

    private Block judge(
            Block block, long[] pairs, List<Cover.Track> tracks, long[] open, Ledger ledger, ByteWriter late) {
        byte[] bytes = block.keys().bytes();
        ByteWriter keys = new ByteWriter();
        int[] starts = new int[block.size()];
        int[] ends = new int[block.size()];
        int[] kept = new int[block.size()];
        int count = 0;
        long onTime = 0;
        for (int i = 0; i < block.size(); i++) {
            int start = block.keys().starts()[i];
            int end = block.keys().ends()[i];
            long pane = KeyLayout.first(bytes, start);
            int track = KeyLayout.track(bytes, start);
            int missed = pane == Stamper.NO_PANE
                    ? 0
                    : Math.max(KeyLayout.missed(bytes, start), grid.missed(pane, open[track]));
            boolean inNone = missed > 0 && (allOrNone || grid.first(pane) + missed > grid.last(pane));
            if (missed > 0) {
                byte[] key = Arrays.copyOfRange(bytes, start + KeyLayout.PREFIX, end);
                report(tracks.get(track), grid.first(pane) + missed - 1, key, pairs[i], inNone, late);
            }
            if (!inNone) {
                starts[count] = keys.size();
                KeyLayout.writePrefix(pane, KeyLayout.stamp(missed, 0), keys);
                keys.write(bytes, start + KeyLayout.PREFIX, end);
                ends[count] = keys.size();
                kept[count++] = i;
                onTime += pairs[i];
            }
        }
        ledger.count(round.index(), Counts.ofReduce(onTime, Arrays.stream(pairs).sum() - onTime, 0));
        ByteReader states = count == block.size() ? block.states() : only(kept, count, block);
        return new Block(new Slices(keys.array(), starts, ends, count), states);
    }

    private ByteReader only(int[] kept, int count, Block block) {
        ByteWriter states = new ByteWriter();
        block.toTallies(round.stage()).write(kept, count, states);
        return new ByteReader(states.array());
    }

    /** The record names the last window that the values missed, and their key. */
    private void report(Cover.Track track, long window, byte[] key, long values, boolean inNone, ByteWriter out) {
        List<Field> fields = new ArrayList<>(List.of(windowing.start(), windowing.end()));
        Batch row = new KeyLayout(round.stage(), windowing)
                .decode(KeyLayout.prefixed(grid.start(window), grid.end(window), key));
        round.stage().keys().stream()
                .map(Stage.Key::field)
                .filter(field -> !field.name().isEmpty())
                .forEach(fields::add);
        ByteWriter text = new ByteWriter();
        new DelimitedRows(fields, ',', false)
                .writeRow(fields.stream().map(row::get).toList(), 0, text);
        String cause = (values == 1 ? "1 late value" : values + " late values") + " came after this window had closed"
                + (inNone ? "" : ", and counted only in later ones")
                + ". To wait longer, raise the window's \"lateness\".";
        Rejects.write(
                new Origin(track.name(), Origin.NO_LINE, new String(text.array(), 0, text.size() - 1, UTF_8)),
                new Fault(windowing.time() == null ? "" : windowing.time().origin(), cause),
                out);
    }
}
