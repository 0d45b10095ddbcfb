package dev.stormfold.topologies;

import static dev.stormfold.topologies.Reducers.count;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stormfold.core.JobException;
import dev.stormfold.core.plan.Plan;
import dev.stormfold.core.plan.Upkeep;
import dev.stormfold.core.state.StateDirectory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javax.tools.ToolProvider;
import org.apache.storm.topology.TopologyBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** State belongs to a job's logic, which must outlast a recompilation and notice an edit. */
class JobLogicTest {
    private static final String PROGRAM = """
            package com.example.shop;

            import static dev.stormfold.topologies.Reducers.*;
            import dev.stormfold.topologies.*;
            import dev.stormfold.topologies.function.*;
            import java.math.*;
            import java.time.*;
            import java.util.*;

            public class Program {
                /* unrelated */
                enum Size { SMALL, LARGE }
                record Sale(String shop, int price, Size size, Instant at) {}
                static final BigDecimal TAX = new BigDecimal("1.2");

                static int net(Sale sale) {
                    return TAX.multiply(BigDecimal.valueOf(sale.price() - 1)).intValue();
                }

                public static String logic() {
                    /* earlier */
                    Set<Size> sizes = new HashSet<>(List.of(Size.SMALL, Size.LARGE));
                    String password = "hunter2";
                    Reducer<Integer, long[], Long> total = new Reducer<>() {
                        public long[] start() { return new long[1]; }
                        public long[] add(long[] sum, Integer value) { sum[0] += value; return sum; }
                        public long[] merge(long[] into, long[] from) { into[0] += from[0]; return into; }
                        public Long finish(long[] sum) { return sum[0]; }
                    };
                    return Job.read(Sources.of(List.of(), Sale.class).time(Sale::at))
                            .filter(sale -> sizes.contains(sale.size()) && !sale.shop().equals(password))
                            .filter(sale -> sale.shop().chars().anyMatch(c -> c > 64))
                            .map(Sale::shop, sale -> net(sale))
                            .window(Windows.tumbling(Duration.ofMinutes(1)))
                            .reduce(total, quantile(0.9), (sum, high) -> sum + " of " + high)
                            .top(3)
                            .write(Sinks.stdout())
                            .state("state")
                            .plan().upkeep().logic();
                }
            }
            """;

    @TempDir
    Path folder;

    private String logic(String program) throws Exception {
        Path classes = Files.createTempDirectory(folder, "classes");
        Path source = Files.writeString(classes.resolve("Program.java"), program);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String classPath = System.getProperty("java.class.path");
        int failed = ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-proc:none", "-cp", classPath, "-d", classes.toString(), source.toString());
        assertThat(failed).as(errors.toString(UTF_8)).isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()}, Job.class.getClassLoader())) {
            return (String) loader.loadClass("com.example.shop.Program")
                    .getMethod("logic")
                    .invoke(null);
        }
    }

    @Test
    void unrelatedEditsLeaveItAlone() throws Exception {
        String edited = PROGRAM.replace(
                        "/* unrelated */", "\n\nstatic Object other = new Object() {};\nString name = \"x\";")
                .replace("/* earlier */", "Mapper<Sale, Boolean> spare = sale -> true; Object local = new Object() {};")
                .replace("sale -> net(sale)", "renamed -> net(renamed)");

        assertThat(logic(edited))
                .isEqualTo(logic(PROGRAM))
                .contains("\nwindow: PT1M every PT1M", "\ntop: 3\n")
                .doesNotContain("hunter2");
    }

    @Test
    void everyEditOfTheJobChangesIt() throws Exception {
        List<List<String>> edits = List.of(
                List.of("&& !sale", "|| !sale"),
                List.of("c > 64", "c > 65"),
                List.of("price() - 1", "price() - 2"),
                List.of("\"1.2\"", "\"1.3\""),
                List.of("hunter2", "hunter3"),
                List.of("(Size.SMALL, Size.LARGE)", "(Size.SMALL)"),
                List.of("{ SMALL, LARGE }", "{ LARGE, SMALL }"),
                List.of("int price", "short price"),
                List.of("sum[0] += value", "sum[0] -= value"),
                List.of("ofMinutes(1)", "ofMinutes(2)"),
                List.of("0.9", "0.8"),
                List.of("quantile(", "approximateQuantile("),
                List.of("\" of \"", "\" in \""),
                List.of("top(3)", "top(4)"));
        Set<String> seen = new HashSet<>(List.of(logic(PROGRAM)));

        for (List<String> edit : edits) {
            assertThat(seen.add(logic(PROGRAM.replace(edit.get(0), edit.get(1)))))
                    .as(edit.toString())
                    .isTrue();
        }
    }

    @Test
    void aJobThatOthersSubmitStartsAfreshIfAsked() throws IOException {
        Job job = counting(3).state(folder);
        job.topology();

        for (Consumer<Job> wire :
                List.<Consumer<Job>>of(Job::topology, Job::pieces, each -> each.addTo(new TopologyBuilder(), ""))) {
            String before = StateDirectory.writer(folder);
            wire.accept(job);
            assertThat(StateDirectory.writer(folder)).isEqualTo(before);
            wire.accept(job.fresh());
            assertThat(StateDirectory.writer(folder)).isNotEqualTo(before);
        }
    }

    @Test
    void underStormJarAJobWithNoStateMayHaveOneWorkerOnly() {
        System.setProperty("storm.jar", "job.jar");
        try {
            assertThat(counting(3).workers(1).topology().get_spouts()).hasSize(1);
            assertThatThrownBy(() -> counting(3).workers(2).topology())
                    .isInstanceOf(JobException.class)
                    .hasMessageContaining("with no state cannot be spread");
        } finally {
            System.clearProperty("storm.jar");
        }
    }

    private static Job counting(long count) {
        return Job.read(Sources.counter(count)).oneGroup().reduce(count()).write(Sinks.stdout());
    }

    @Test
    void everySettingKeepsTheRestOfThePlan() {
        Results<Void, Long> total = Job.read(Sources.counter(3)).oneGroup().reduce(count());
        Job job = total.write(Sinks.stdout())
                .state(folder)
                .and(total.write(Sinks.csv(folder.resolve("total.csv"))))
                .fresh()
                .shards(3)
                .refresh(Duration.ofMillis(50));

        Plan changed =
                job.named("n").parallelism(2).setting("a", 1).rejects("bad.csv").plan();

        assertThat(changed.outlets()).hasSize(2).isEqualTo(job.plan().outlets());
        assertThat(changed.upkeep())
                .isEqualTo(new Upkeep(
                        folder.toString(),
                        true,
                        3,
                        Duration.ofMillis(50),
                        job.plan().upkeep().logic()));
        assertThat(changed.upkeep().logic().lines()).contains("reduce with: count");
    }
}
