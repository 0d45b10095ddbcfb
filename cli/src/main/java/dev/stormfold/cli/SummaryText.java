package dev.stormfold.cli;

import dev.stormfold.core.Hints;
import dev.stormfold.core.output.Output;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.run.Counts;
import dev.stormfold.core.run.Summary;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;

/** The closing summary, which accounts for every row. */
final class SummaryText {
    private SummaryText() {}

    static String of(Plan plan, Summary summary, Duration elapsed) {
        StringBuilder text = new StringBuilder(Hints.printable(plan.name()));
        text.append(": wrote ").append(count(summary.written(), "row"));
        if (plan.output() instanceof Output.File file) {
            text.append(" to ").append(shortName(file));
        }
        long hundredths = elapsed.toMillis() / 10;
        text.append(" in ").append(hundredths / 100).append(hundredths % 100 < 10 ? ".0" : ".");
        text.append(hundredths % 100).append(" s\n");
        for (int stage = 0; stage < summary.stages().size(); stage++) {
            text.append(summary.stages().size() > 1 ? "  stage " + (stage + 1) + ": " : "  ");
            text.append(of(summary.stages().get(stage))).append('\n');
        }
        if (plan.rejects() != null && summary.rejected() > 0) {
            text.append("  set ").append(count(summary.rejected(), "bad row"));
            text.append(" aside in ").append(shortName(plan.rejects())).append('\n');
        }
        if (summary.guarded() > 0) {
            text.append("  put ' before ").append(count(summary.guarded(), "cell"));
            text.append(" that a spreadsheet would run as a formula; exact: true on the output turns that off\n");
        }
        return text.toString();
    }

    private static String of(Counts counts) {
        return "read " + grouped(counts.read()) + " = " + grouped(counts.mapped()) + " mapped + "
                + grouped(counts.filtered()) + " filtered + " + grouped(counts.rejected()) + " rejected; "
                + grouped(counts.aggregated()) + " of " + count(counts.emitted(), "pair") + " reduced to "
                + count(counts.groups(), "group");
    }

    static String count(long count, String noun) {
        return grouped(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Small numbers are spared the formatter, whose locale data is slow to load. */
    private static String grouped(long number) {
        return number < 1000 ? Long.toString(number) : String.format(Locale.ROOT, "%,d", number);
    }

    private static String shortName(Output.File file) {
        Path here = Path.of("").toAbsolutePath();
        Path path = Path.of(file.path());
        return Hints.printable((path.startsWith(here) ? here.relativize(path) : path).toString());
    }
}
