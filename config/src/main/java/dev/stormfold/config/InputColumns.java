package dev.stormfold.config;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import dev.stormfold.core.Place;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Casts;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.core.plan.StageBuilder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that a stage reads. */
final class InputColumns {
    /** A type that {@code columns:} gives a column. */
    record Declared(String name, Type type, Place place) {}

    private final StageBuilder stage;
    private final Names names = new Names();

    /** What has these columns and no others. Null for files, whose columns are checked when they are read. */
    private final @Nullable String owner;

    private InputColumns(StageBuilder stage, @Nullable String owner) {
        this.stage = stage;
        this.owner = owner;
    }

    /** Declared columns are read even if the job never names them, so that a misspelt one is noticed. */
    static InputColumns ofFiles(StageBuilder stage, List<Declared> declared) {
        return new InputColumns(stage, null).declare(declared);
    }

    static InputColumns ofCounter(StageBuilder stage, Declared column) {
        return new InputColumns(stage, "a counter").declare(List.of(column));
    }

    static InputColumns after(StageBuilder stage, Stage previous) {
        InputColumns columns = new InputColumns(stage, "the stage before");
        for (Field field : previous.outputFields()) {
            columns.names.put(field.name(), stage.input(field));
        }
        return columns;
    }

    Expression get(List<String> path, Place place) {
        String name = String.join(".", path);
        Expression known = owner == null ? names.get(name) : names.find(path, place);
        if (known != null) {
            return known;
        }
        if (owner != null) {
            throw JobException.invalid(
                    place,
                    "no column " + Hints.quote(name) + " in " + owner + "\n"
                            + Hints.choices(name, "columns", names.all()));
        }
        return names.put(name, read(name, place));
    }

    private InputColumns declare(List<Declared> declared) {
        for (Declared column : declared) {
            names.put(column.name(), Casts.to(column.type(), read(column.name(), column.place()), column.place()));
        }
        return this;
    }

    private Field read(String name, Place place) {
        return stage.input(new Field(name, Type.UNTYPED, place));
    }
}
