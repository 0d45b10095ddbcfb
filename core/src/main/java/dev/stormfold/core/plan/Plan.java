package dev.stormfold.core.plan;

import dev.stormfold.core.input.Source;
import dev.stormfold.core.output.Output;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A whole job. Job files and the Java API both make one, and nothing after this point knows which did.
 *
 * @param stages at least one
 * @param rejects where bad rows are set aside, or null for the first of them to stop the job
 * @param storm the user's topology settings
 */
public record Plan(
        String name,
        Source source,
        List<Stage> stages,
        Output output,
        Output.@Nullable File rejects,
        Parallelism parallelism,
        Map<String, Object> storm) {

    public Plan withOutput(Output other) {
        return new Plan(name, source, stages, other, rejects, parallelism, storm);
    }
}
