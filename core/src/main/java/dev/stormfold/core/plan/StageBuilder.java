package dev.stormfold.core.plan;

import dev.stormfold.core.Place;
import dev.stormfold.core.aggregate.Aggregate;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers a {@link Stage}. Its callers have already checked names and types, since they know where each was written. */
public final class StageBuilder {
    private final List<Field> inputs = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private final List<Stage.Key> keys = new ArrayList<>();
    private final List<Stage.Fold> folds = new ArrayList<>();
    private final List<Expression> having = new ArrayList<>();
    private final List<Stage.Result> outputs = new ArrayList<>();
    private Stage.@Nullable Top top;

    /** Reads a column. A source supplies untyped text; an earlier stage, all its {@link Stage#outputFields}. */
    public Field input(Field column) {
        inputs.add(column);
        return column;
    }

    public void where(Expression condition) {
        steps.add(new Step.Where(condition));
    }

    /** Returns the element. */
    public Field each(String name, Expression list) {
        Field element = new Field(name, list.type().element(), Place.NOWHERE);
        steps.add(new Step.Each(list, element));
        return element;
    }

    /** Adds a part to the key, and returns it as a group has it. */
    public Field key(String name, Expression value) {
        Field field = new Field(name, value.type(), Place.NOWHERE);
        keys.add(new Stage.Key(value, field));
        return field;
    }

    /** Returns the result for a group. The same kind of aggregate may be folded many times. */
    public Field fold(String name, Aggregate aggregate, List<Expression> arguments, @Nullable Expression filter) {
        Field field = new Field(name, aggregate.type(), Place.NOWHERE);
        folds.add(new Stage.Fold(aggregate, List.copyOf(arguments), filter, field));
        return field;
    }

    public void having(Expression condition) {
        having.add(condition);
    }

    /** Adds a column to the output. It may not be of {@link Type#OBJECT}. */
    public void output(String name, Expression value) {
        outputs.add(new Stage.Result(name, value));
    }

    public void top(int rows, Expression by) {
        top = new Stage.Top(rows, by);
    }

    public Stage build() {
        return new Stage(
                List.copyOf(inputs),
                List.copyOf(steps),
                List.copyOf(keys),
                List.copyOf(folds),
                List.copyOf(having),
                List.copyOf(outputs),
                top);
    }
}
