package dev.stormfold.core.output.jdbc;

import dev.stormfold.core.Place;
import dev.stormfold.core.Secret;
import dev.stormfold.core.output.ChangeSink;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.RowSink;
import dev.stormfold.core.output.Schema;
import dev.stormfold.core.run.Run;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A table of SQLite or PostgreSQL, as a job's output.
 *
 * @param table its name, or null for the job's
 * @param directory what the path of a SQLite file is relative to
 */
public record Database(
        Secret url,
        @Nullable Secret user,
        @Nullable Secret password,
        @Nullable String table,
        String directory,
        Place place)
        implements Output.External {

    public Database(
            Secret url,
            @Nullable Secret user,
            @Nullable Secret password,
            @Nullable String table,
            Path directory,
            Place place) {
        this(url, user, password, table, directory.toAbsolutePath().toString(), place);
    }

    @Override
    public void check(Schema schema, boolean following) {
        throw new UnsupportedOperationException();
    }

    @Override
    public RowSink rows(Schema schema, Run run) {
        throw new UnsupportedOperationException();
    }

    @Override
    public ChangeSink changes(Schema schema, Run run) {
        throw new UnsupportedOperationException();
    }

    @Override
    public String describe() {
        return "a database";
    }
}
