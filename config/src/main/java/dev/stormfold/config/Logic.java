package dev.stormfold.config;

import dev.stormfold.core.Hints;
import dev.stormfold.core.sql.Sql;
import java.util.ArrayList;
import java.util.List;

/**
 * What a job computes, a line for each fact, in a spelling that its layout does not change. State keeps this text and
 * refuses a job that gives another, so a change of wording here orphans every user's state.
 */
final class Logic {
    private final List<String> lines = new ArrayList<>();
    private int stage = 1;

    /** The facts that follow are of the next stage. */
    void nextStage() {
        stage++;
    }

    void add(String fact) {
        lines.add((stage == 1 ? "" : "stage " + stage + " ") + Hints.printable(fact.replace("\\", "\\\\")));
    }

    void add(String step, Node.Scalar expression) {
        add(step + ": " + Sql.canonical(expression.text(), expression.textPlace()));
    }

    @Override
    public String toString() {
        return String.join("\n", lines);
    }
}
