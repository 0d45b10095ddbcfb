package dev.stormfold.local.host;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.apache.logging.log4j.LogManager;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The hosts as a library, each time in a JVM of its own that has no SLF4J provider. */
class ApplicationTest {
    @TempDir
    Path directory;

    private Path resources;
    private Path scratch;

    @BeforeEach
    void makeDirectories() throws IOException {
        resources = Files.createDirectory(directory.resolve("resources"));
        scratch = Files.createDirectory(directory.resolve("scratch"));
    }

    @ParameterizedTest
    @EnumSource
    void exitsByItselfInSilenceAndLeavesTheClusterInStormYamlAlone(Host host) throws Exception {
        try (ServerSocket cluster = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
            Files.writeString(resources.resolve("storm.yaml"), """
                    storm.zookeeper.servers: [localhost]
                    storm.zookeeper.port: PORT
                    nimbus.seeds: [localhost]
                    nimbus.thrift.port: PORT
                    supervisor.thrift.port: PORT
                    topology.metrics.reporters:
                      - {class: org.apache.storm.metrics2.reporters.GraphiteStormReporter,
                         graphite.host: localhost, graphite.port: PORT}
                    """.replace("PORT", "" + cluster.getLocalPort()));

            assertThat(run(Finishes.class, host)).isEqualTo(new Outcome(0, "", ""));

            cluster.setSoTimeout(1);
            assertThatThrownBy(cluster::accept).isInstanceOf(SocketTimeoutException.class);
        }
        assertThat(scratch).isEmptyDirectory();
    }

    @ParameterizedTest
    @EnumSource
    void closesFromAShutdownHook(Host host) throws Exception {
        assertThat(run(ExitsWhileBusy.class, host)).isEqualTo(new Outcome(130, "2 bolts cleaned up", ""));
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void anApplicationKeepsItsOwnLog4j() throws Exception {
        Files.writeString(resources.resolve("log4j2.xml"), """
                <Configuration>
                  <Appenders><Console name="out"><PatternLayout pattern="[%m]"/></Console></Appenders>
                  <Loggers><Root level="info"><AppenderRef ref="out"/></Root></Loggers>
                </Configuration>
                """);

        assertThat(run(Logs.class, Host.EMBEDDED)).isEqualTo(new Outcome(0, "[in a bolt][afterwards]", ""));
    }

    private record Outcome(int exit, String out, String err) {}

    private Outcome run(Class<?> main, Host host) throws Exception {
        Path out = directory.resolve("out");
        Path err = directory.resolve("err");
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + scratch,
                        "-cp",
                        resources + File.pathSeparator + System.getProperty("java.class.path"),
                        main.getName(),
                        host.name())
                .directory(scratch.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        // The JVM announces these on stderr.
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        builder.environment().remove("JDK_JAVA_OPTIONS");
        Process process = builder.start();
        try {
            assertThat(process.waitFor(90, SECONDS)).as("the JVM exits").isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    static final class Finishes {
        public static void main(String[] arguments) throws Exception {
            Host host = Host.valueOf(arguments[0]);
            host.warmUp();
            Probe probe = new Probe();
            try (RunningTopology running =
                    host.start("finishes", probe.acking(5), Map.of("topology.eventlogger.executors", 1))) {
                probe.await("acked", 5);
                Map<?, ?> conf = (Map<?, ?>) probe.await("conf", 1).get(0);
                assertThat(conf.get("topology.metrics.reporters")).isNull();
            }
        }
    }

    static final class ExitsWhileBusy {
        public static void main(String[] arguments) throws Exception {
            Host host = Host.valueOf(arguments[0]);
            Probe probe = new Probe();
            Probe.Action wait = (tuple, collector, context) -> {
                probe.report("busy", true);
                new CountDownLatch(1).await();
            };
            RunningTopology running = host.start("busy", probe.topology(2, wait), Map.of());
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                running.close();
                System.out.print(probe.events("cleaned").size() + " bolts cleaned up");
            }));
            probe.await("busy", 2);
            System.exit(130);
        }
    }

    static final class Logs {
        public static void main(String[] arguments) throws Exception {
            Host host = Host.valueOf(arguments[0]);
            Probe probe = new Probe();
            Probe.Action log = (tuple, collector, context) -> {
                LogManager.getLogger("application").info("in a bolt");
                collector.ack(tuple);
            };
            try (RunningTopology running = host.start("logs", probe.topology(1, log), Map.of())) {
                probe.await("acked", 1);
            }
            LogManager.getLogger("application").info("afterwards");
        }
    }
}
