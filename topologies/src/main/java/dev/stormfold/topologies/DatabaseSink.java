package dev.stormfold.topologies;

import dev.stormfold.core.Place;
import dev.stormfold.core.Secret;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.output.jdbc.Database;
import dev.stormfold.topologies.binding.Part;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table of SQLite or PostgreSQL, made if it is missing. It is immutable: each option returns a new sink. */
public final class DatabaseSink extends Sink {
    private final Secret url;
    private final String table;
    private final @Nullable Secret user;
    private final @Nullable Secret password;
    private final Place place;

    DatabaseSink(Secret url, String table, @Nullable Secret user, @Nullable Secret password, Place place) {
        this.url = url;
        this.table = table;
        this.user = user;
        this.password = password;
        this.place = place;
    }

    /** A password from {@link Secret#fromEnvironment} is read where the sink runs, and is not in the topology. */
    public DatabaseSink login(String user, Secret password) {
        return new DatabaseSink(url, table, Secret.of(user), password, place);
    }

    @Override
    Output output(List<Part> columns) {
        return new Database(url, user, password, table, Path.of(""), place);
    }
}
