package dev.stormfold.cli;

import dev.stormfold.cluster.Status;
import dev.stormfold.core.Place;
import dev.stormfold.core.board.Progress;
import dev.stormfold.core.bytes.ByteWriter;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.column.TextColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.OutputFormat;
import dev.stormfold.core.output.RowFormat;
import dev.stormfold.core.output.RowSink;
import dev.stormfold.core.run.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParentCommand;

@Command(name = "list", description = "List Stormfold's jobs on a cluster.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ListCommand implements Runnable {
    @ParentCommand
    Main main;

    @Mixin
    ClusterOptions where;

    @Override
    public void run() {
        List<Status> jobs = where.cluster(main.terminal).list();
        Grid grid = new Grid(jobs);
        grid.text("name", Status::name);
        grid.text("status", StatusText::state);
        grid.number("workers", job -> (long) job.workers().size());
        grid.text("time", job -> SummaryText.clock(job.time()));
        grid.number("percent", StatusText::percent);
        grid.number("rows", job -> reported(job, Progress::read));
        grid.number("rejected", job -> reported(job, Progress::rejected));
        grid.text("state", job -> job.job().state());
        grid.print(main.terminal);
    }

    private static @Nullable Long reported(Status job, Function<Progress, Long> figure) {
        return job.progress() == null ? null : figure.apply(job.progress());
    }

    /** A row for each job, printed as any result is. */
    private static final class Grid {
        private final List<Status> jobs;
        private final List<Field> fields = new ArrayList<>();
        private final List<Column> columns = new ArrayList<>();

        Grid(List<Status> jobs) {
            this.jobs = jobs;
        }

        void text(String name, Function<Status, @Nullable String> cell) {
            TextColumn.Builder column = new TextColumn.Builder(jobs.size());
            for (Status job : jobs) {
                String text = cell.apply(job);
                if (text == null) {
                    column.addNull();
                } else {
                    column.add(text);
                }
            }
            fields.add(new Field(name, Type.TEXT, Place.NOWHERE));
            columns.add(column.build());
        }

        void number(String name, Function<Status, @Nullable Long> cell) {
            NumberColumn column = new NumberColumn(jobs.size());
            for (int row = 0; row < jobs.size(); row++) {
                Long number = cell.apply(jobs.get(row));
                if (number != null) {
                    column.set(row, number, 0);
                }
            }
            fields.add(new Field(name, Type.NUMBER, Place.NOWHERE));
            columns.add(column);
        }

        void print(Terminal terminal) {
            Output output = new Output.Stdout(terminal.showsResults() ? OutputFormat.TABLE : OutputFormat.CSV, false);
            try (Run run = terminal.openRun()) {
                RowSink sink = RowSink.open(output, fields, run);
                RowFormat format = RowFormat.of(output, fields);
                for (int row = 0; row < jobs.size(); row++) {
                    ByteWriter bytes = new ByteWriter();
                    format.writeRow(columns, row, bytes);
                    sink.write(bytes.array(), 0, bytes.size());
                }
                sink.complete();
                sink.publish();
            }
        }
    }
}
