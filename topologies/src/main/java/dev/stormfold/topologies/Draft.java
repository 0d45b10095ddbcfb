package dev.stormfold.topologies;

import dev.stormfold.core.expression.Expression;
import dev.stormfold.core.expression.Field;
import dev.stormfold.core.input.Source;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.plan.Folds;
import dev.stormfold.core.plan.Parallelism;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Stage;
import dev.stormfold.core.plan.StageBuilder;
import dev.stormfold.topologies.binding.Site;
import dev.stormfold.topologies.binding.Term;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A plan in the making. Flows are immutable recipes, and each job that is made of one replays it on a draft of its own.
 */
final class Draft {
    private final List<Stage> finished = new ArrayList<>();
    private final IdentityHashMap<Expression, String> identities = new IdentityHashMap<>();
    private StageBuilder stage = new StageBuilder();
    private Folds folds = new Folds(stage);
    private @Nullable Source source;
    private boolean hasTop;

    void readFrom(Source input) {
        source = input;
    }

    StageBuilder stage() {
        return stage;
    }

    Folds folds() {
        return folds;
    }

    /** Text that stands for this very expression, by which reducers of the same value share their work. */
    String identify(Expression expression) {
        String fresh = "#" + identities.size();
        return identities.computeIfAbsent(expression, unseen -> fresh);
    }

    void having(Expression condition, Site site) {
        requireNoTop(site);
        stage.having(condition);
    }

    void top(int rows, Expression by, Site site) {
        requireNoTop(site);
        stage.top(rows, by);
        hasTop = true;
    }

    private void requireNoTop(Site site) {
        if (hasTop) {
            throw site.invalid(
                    "cannot follow top in one stage\nPut it before top, or start another stage with then().");
        }
    }

    /** Ends the stage with every column of these values, and returns the values as made from those outputs. */
    List<Term> handOver(List<Term> values, Site site) {
        for (Term value : values) {
            value.parts().forEach(part -> stage.output(part.name(), part.value()));
        }
        nextStage();
        List<Term> handed = new ArrayList<>();
        Iterator<Field> outputs =
                finished.get(finished.size() - 1).outputFields().iterator();
        for (Term value : values) {
            List<Field> columns = new ArrayList<>();
            while (columns.size() < value.parts().size()) {
                columns.add(stage.input(outputs.next()));
            }
            handed.add(value.from(columns, site));
        }
        return handed;
    }

    void nextStage() {
        finished.add(stage.build());
        stage = new StageBuilder();
        folds = new Folds(stage);
        hasTop = false;
    }

    /** The plan of the stages that have ended. */
    Plan plan(Output output) {
        return new Plan(
                "job",
                Objects.requireNonNull(source),
                List.copyOf(finished),
                output,
                null,
                Parallelism.DEFAULT,
                Map.of());
    }
}
