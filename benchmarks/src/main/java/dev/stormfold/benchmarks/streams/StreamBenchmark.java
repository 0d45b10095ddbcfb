package dev.stormfold.benchmarks.streams;

import dev.stormfold.benchmarks.Benchmark;
import dev.stormfold.benchmarks.Programs;
import dev.stormfold.benchmarks.Report;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A subcommand of {@code benchmarks/run} that has a broker at hand. */
@Command(sortOptions = false)
abstract class StreamBenchmark implements Callable<Integer> {
    /** The size of the windows in {@code sales.yaml} and {@code sales-100ms.yaml}. */
    static final Duration WINDOW = Duration.ofMinutes(1);

    static final int STORES = 1_000;

    private static final String STORE = "store";

    final Random random = new Random(1);

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    CommandSpec spec;

    /** Refuses bad options, by {@link #require}. */
    abstract void checkOptions();

    /** Returns a table, then list items that explain it. */
    abstract String measure(Programs programs, Broker broker) throws IOException, InterruptedException;

    boolean runsStormfold() {
        return true;
    }

    @Override
    public final Integer call() throws IOException, InterruptedException {
        checkOptions();
        return ((Benchmark) spec.parent().userObject()).report(programs -> {
            if (runsStormfold()) {
                build(programs);
            }
            try (Broker broker = new Broker(programs)) {
                return measure(programs, broker) + Report.machine();
            }
        });
    }

    /** The launcher's first call may build, which must not be timed. */
    private void build(Programs programs) throws IOException, InterruptedException {
        try (Child launcher = new Child("stormfold", programs.stormfold(Programs.HEAP, List.of("--help")), programs)) {
            if (!launcher.waitFor(Duration.ofMinutes(30))) {
                throw launcher.failure("the build did not end");
            }
            launcher.requireNoFailure();
        }
    }

    final void require(boolean condition, String rule) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), rule);
        }
    }

    final void progress(String line) {
        spec.commandLine().getErr().println(line);
    }

    static String store(long number) {
        return STORE + number;
    }

    static int storeNumber(String store) {
        return Integer.parseInt(store.substring(STORE.length()));
    }
}
