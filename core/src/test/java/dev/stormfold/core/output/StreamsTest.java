package dev.stormfold.core.output;

import static dev.stormfold.core.output.History.START;
import static dev.stormfold.core.output.History.closed;
import static dev.stormfold.core.output.History.deleted;
import static dev.stormfold.core.output.History.open;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.output.History.Row;
import dev.stormfold.core.run.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** Changes on stdout, and in the caller's hands. */
class StreamsTest {
    private static final Pattern TERMINAL = Pattern.compile("\r\033\\[(\\d+)A\033\\[J|\033\\[\\?7[hl]|([^\n]*)\n");

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private Run run = newRun();

    @Property(seed = "1", shrinking = ShrinkingMode.OFF, tries = 100)
    void theCallerHasTheWholeResult(@ForAll long seed) {
        History history = new History(seed);
        run = newRun();

        history.play(
                () -> ChangeSink.open(new Output.Caller(), History.schema("w"), run, () -> true),
                refresh -> assertThat(run.rows())
                        .isEqualTo(
                                history.after(refresh).stream().map(Row::values).toList()));
    }

    @Property(seed = "1", shrinking = ShrinkingMode.OFF, tries = 100)
    void aReaderOfThePipeCanRebuildTheResult(@ForAll long seed) {
        History history = new History(seed);
        run = newRun();

        history.play(
                () -> ChangeSink.open(new Output.Stdout(OutputFormat.CSV, true), History.schema("w"), run, () -> true),
                refresh -> {
                    // FastCSV reads null and empty text alike.
                    String csv = out.toString(UTF_8).replace("Z,,", "Z,null,");
                    List<CsvRecord> records =
                            CsvReader.builder().ofCsvRecord(csv).stream().toList();
                    assertThat(records.get(0).getFields()).containsExactly("op", "start", "key", "total");
                    Map<List<String>, String> rebuilt = new HashMap<>();
                    for (CsvRecord record : records.subList(1, records.size())) {
                        rebuilt.compute(
                                record.getFields().subList(1, 3),
                                (key, old) -> record.getField(0).equals("delete") ? null : record.getField(3));
                    }
                    Map<List<String>, String> expected = new HashMap<>();
                    for (Row row : history.after(refresh)) {
                        expected.put(
                                List.of(row.start().toString(), String.valueOf(row.key())),
                                String.valueOf(row.total()));
                    }
                    assertThat(rebuilt).isEqualTo(expected);
                });
    }

    @Test
    void jsonSaysTheOpAndSkipsRowsThatOnlyClose() {
        ChangeSink sink = sink(OutputFormat.JSONL);
        Change same = open("c", 3);

        sink.take(
                1,
                List.of(
                        deleted("b"),
                        open("a", 1),
                        new Change(same.id(), same.order(), same.row(), false, false, true)));
        sink.publish(false);

        assertThat(out.toString(UTF_8).replace("\"start\":\"2025-03-30T00:00:00Z\",", ""))
                .isEqualTo(
                        "{\"op\":\"upsert\",\"key\":\"a\",\"total\":1}\n{\"op\":\"delete\",\"key\":\"b\",\"total\":null}\n");
    }

    @Test
    void aPipeNeedsKeysAndItsOwnFieldOp() {
        Output json = new Output.Stdout(OutputFormat.JSONL, false);
        Schema unkeyed = new Schema("job", History.COLUMNS, List.of(), false, null, "w");
        Schema withOp = new Schema("job", List.of(History.field("op", Type.TEXT)), List.of(0), true, null, "w");

        assertThatThrownBy(() -> ChangeSink.check(json, unkeyed)).hasMessageContaining("leave out part of their key");
        assertThatThrownBy(() -> ChangeSink.check(json, withOp)).hasMessageContaining("another name");
    }

    @Test
    void aClosedPipeIsReportedAsForABoundedJob() throws IOException {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        try (Run piped = Run.open(InputStream.nullInputStream(), Channels.newOutputStream(pipe.sink()))) {
            ChangeSink sink =
                    ChangeSink.open(new Output.Stdout(OutputFormat.CSV, false), History.schema("w"), piped, () -> true);

            assertThatThrownBy(() -> sink.publish(false)).cause().hasMessage("Broken pipe");
        } finally {
            pipe.sink().close();
        }
    }

    @Test
    void theTableIsRedrawnBelowClosedRowsAndNotices() {
        ChangeSink sink = sink(OutputFormat.TABLE);
        sink.take(1, List.of(open("a", 1), open("b", 2)));
        sink.publish(false);
        sink.take(2, List.of(closed(START.minusSeconds(60), "old", 5), deleted("a")));
        sink.publish(false);
        Screen.printAbove(run, () -> out.writeBytes("a notice\n".getBytes(UTF_8)));
        sink.take(3, List.of(open("b", 30)));
        sink.publish(true);
        Screen.printAbove(run, () -> out.writeBytes("the end\n".getBytes(UTF_8)));

        assertThat(screen())
                .containsExactly(
                        "start                 key  total",
                        "────────────────────  ───  ─────",
                        "2025-03-29T23:59:00Z  old      5",
                        "a notice",
                        "",
                        "start                 key  total",
                        "────────────────────  ───  ─────",
                        "2025-03-30T00:00:00Z  b       30",
                        "the end");
    }

    @Test
    void theTableFitsAndShowsTheStartOfTheLatestWindow() {
        List<Change> changes = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            Change row = closed(START.plusSeconds(i / 30), (100 + i) + "\033[2J\u202e\n" + "漢".repeat(60), i);
            changes.add(new Change(row.id(), row.order(), row.row(), false, true, false));
        }
        ChangeSink sink = sink(OutputFormat.TABLE);
        sink.take(1, changes);
        sink.publish(true);

        assertThat(screen()).hasSize(20).endsWith("… and 30 earlier, 13 more");
        assertThat(screen().get(1)).hasSize(80);
        assertThat(screen().get(2))
                .isEqualTo("2025-03-30T00:00:01Z  130\\u001b[2J\\u202e\\n" + "漢".repeat(15) + "…     30");
    }

    @Test
    void everyClosedRowIsPrintedOnce() {
        ChangeSink sink = sink(OutputFormat.TABLE);
        sink.take(
                1,
                IntStream.range(0, 2500)
                        .mapToObj(i -> closed(START, "k" + (1000 + i), i))
                        .toList());
        sink.publish(false);
        sink.take(2, List.of(closed(START.plusSeconds(1), "last", 1)));
        sink.publish(true);

        assertThat(screen()).hasSize(2503).doesNotHaveDuplicates();
    }

    @Test
    void aStateThatWasPipedCanBeWatched() {
        ChangeSink piped = sink(OutputFormat.CSV);
        piped.take(1, List.of(open("a", 1), closed(START, "gone", 2)));
        piped.publish(true);

        run = newRun();
        ChangeSink watched = sink(OutputFormat.TABLE);
        watched.restore(piped.save());
        watched.publish(true);

        assertThat(screen()).hasSize(3).endsWith("2025-03-30T00:00:00Z  a        1");
    }

    private ChangeSink sink(OutputFormat format) {
        return ChangeSink.open(new Output.Stdout(format, false), History.schema("w"), run, () -> true);
    }

    private Run newRun() {
        out.reset();
        Run fresh = Run.open(InputStream.nullInputStream(), out);
        // These sinks hold nothing that closing would free.
        fresh.close();
        return fresh;
    }

    /** The lines that a terminal would be left with. */
    private List<String> screen() {
        List<String> lines = new ArrayList<>();
        for (Matcher next = TERMINAL.matcher(out.toString(UTF_8)); next.find(); ) {
            if (next.group(1) != null) {
                lines.subList(lines.size() - Integer.parseInt(next.group(1)), lines.size())
                        .clear();
            } else if (next.group(2) != null) {
                lines.add(next.group(2));
            }
        }
        return lines;
    }
}
