package dev.stormfold.core.engine;

import static java.util.Objects.requireNonNull;

import dev.stormfold.core.Place;
import dev.stormfold.core.aggregate.LatestRow;
import dev.stormfold.core.column.Column;
import dev.stormfold.core.column.NumberColumn;
import dev.stormfold.core.column.ObjectColumn;
import dev.stormfold.core.column.Type;
import dev.stormfold.core.expression.Batch;
import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.expression.Operation;
import dev.stormfold.core.input.Origins;
import dev.stormfold.core.output.RowFormat;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.core.plan.StageBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** {@code latest} as a stage of its own. Its result is the winning rows, each with the place that it was read from. */
final class LatestStage {
    private LatestStage() {}

    /** The stage that goes before one that asks for {@code latest}. */
    static Stage before(Stage stage, Stage.Latest latest) {
        StageBuilder builder = new StageBuilder();
        stage.inputs().forEach(builder::input);
        for (Expression by : latest.by()) {
            builder.key(by.origin(), by);
        }
        List<Expression> arguments = new ArrayList<>(List.of(new Field("spot", Type.OBJECT, Place.NOWHERE)));
        arguments.addAll(latest.order());
        arguments.addAll(stage.inputs());
        Field row = builder.fold("latest", new LatestRow(latest.order().size(), latest.deletes()), arguments, null);
        builder.having(new IsThere(row));
        builder.output("row", row);
        if (stage.lambdas()) {
            builder.runsLambdas();
        }
        return builder.build();
    }

    static boolean is(Stage stage) {
        return stage.folds().size() == 1 && stage.folds().get(0).aggregate() instanceof LatestRow;
    }

    static boolean takesDeletions(Stage stage) {
        return is(stage) && ((LatestRow) stage.folds().get(0).aggregate()).deletes();
    }

    /** Gives a batch of the input the column that says where each row is. */
    static void putSpots(Stage stage, Batch batch, Origins origins) {
        Object[] spots = new Object[batch.size()];
        String name = origins.name();
        long track = origins.track();
        Arrays.setAll(spots, row -> new LatestRow.Spot(name, track, origins.position(row), origins.isDeletion(row)));
        batch.put((Field) stage.folds().get(0).arguments().get(0), new ObjectColumn(spots));
    }

    /** A row is the name and position of its place, and then its columns as {@link BinaryRows} has them. */
    static RowFormat format() {
        return (columns, row, out) -> {
            LatestRow.Version version = (LatestRow.Version) requireNonNull(((ObjectColumn) columns.get(0)).get(row));
            out.writeString(version.spot().name());
            out.writeCount(version.spot().position());
            out.write(version.columns());
        };
    }

    private static final class IsThere extends Operation {
        IsThere(Expression value) {
            super(Type.BOOLEAN, value);
        }

        @Override
        public Column compute(Batch batch) {
            Column values = batch.get(operands[0]);
            NumberColumn truth = new NumberColumn(batch.size());
            for (int row = 0; row < batch.size(); row++) {
                truth.set(row, !values.isNull(row));
            }
            return truth;
        }
    }
}
