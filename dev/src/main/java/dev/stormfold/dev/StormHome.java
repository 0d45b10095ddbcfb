package dev.stormfold.dev;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.apache.storm.shade.org.yaml.snakeyaml.Yaml;

/** A Storm installation in a temporary directory: its jars, its settings and its ports. */
final class StormHome {
    static final String HOST = "127.0.0.1";
    static final List<String> SMALL_JVM = List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData");

    final Path path = Files.createTempDirectory("stormfold-cluster").toRealPath();

    private final Set<Integer> taken = new HashSet<>();
    private final List<List<Integer>> slots = new ArrayList<>();
    private final int zooKeeperPort = freePort();
    final int nimbusPort = freePort();

    StormHome(int slotsEach, Map<String, ?> extra) throws IOException {
        for (String folder : List.of("conf", "client", "logs", "log4j2", "tmp", Roll.FOLDER)) {
            Files.createDirectory(path.resolve(folder));
        }
        linkJars("daemon.classpath", "lib");
        linkJars("worker.classpath", "lib-worker");
        writeAgent();
        writeLogging("cluster.xml", "${sys:storm.log.dir}");
        writeLogging("worker.xml", "${sys:workers.artifacts}/${sys:storm.id}/${sys:worker.port}");
        Files.write(
                path.resolve("conf/zoo.cfg"),
                List.of(
                        "tickTime=1000",
                        "dataDir=" + path.resolve("zookeeper"),
                        "clientPort=" + zooKeeperPort,
                        "clientPortAddress=" + HOST,
                        "maxClientCnxns=0",
                        "forceSync=no",
                        "admin.enableServer=false"));

        Map<String, Object> settings = new TreeMap<>();
        settings.put("nimbus.seeds", List.of(HOST));
        settings.put("nimbus.thrift.port", nimbusPort);
        writeYaml("client/storm.yaml", settings);

        try (InputStream in = resource("storm.yaml")) {
            settings.putAll(new Yaml().<Map<String, Object>>load(in));
        }
        settings.put("storm.zookeeper.port", zooKeeperPort);
        settings.put("topology.worker.logwriter.childopts", agentAnd("-Xmx32m", String.join(" ", SMALL_JVM)));
        settings.putAll(extra);
        // Whatever options are asked for, a worker has the agent.
        settings.put("worker.childopts", agentAnd(String.valueOf(settings.get("worker.childopts"))));
        settings.put("storm.local.dir", path.resolve("nimbus").toString());
        writeYaml("conf/storm.yaml", settings);

        for (int supervisor = 0; supervisor < StormCluster.SUPERVISORS; supervisor++) {
            List<Integer> ports = new ArrayList<>();
            while (ports.size() < slotsEach) {
                ports.add(freePort());
            }
            slots.add(ports);
            settings.put("supervisor.slots.ports", ports);
            settings.put("supervisor.thrift.port", freePort());
            settings.put(
                    "storm.local.dir", path.resolve("supervisor-" + supervisor).toString());
            writeYaml("conf/supervisor-" + supervisor + ".yaml", settings);
        }
    }

    Path agentJar() {
        return path.resolve("agent.jar");
    }

    /** The options that put a JVM on the roll and on loopback. */
    List<String> agent() {
        return List.of("-javaagent:" + agentJar() + "=" + path, "-Djava.net.preferIPv4Stack=true");
    }

    private String agentAnd(String... options) {
        return String.join(" ", agent()) + " " + String.join(" ", options);
    }

    int supervisorOf(int port) {
        int supervisor = 0;
        while (!slots.get(supervisor).contains(port)) {
            supervisor++;
        }
        return supervisor;
    }

    /** A slot's port lies unused for long, so it must be below those that the system lends to outgoing connections. */
    private int freePort() throws IOException {
        for (int tries = 1; ; tries++) {
            int port = ThreadLocalRandom.current().nextInt(10_000, 32_000);
            try (ServerSocket free = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
                if (taken.add(port)) {
                    return port;
                }
            } catch (IOException inUse) {
                if (tries >= 100) {
                    throw inUse;
                }
            }
        }
    }

    /** Maven leaves the lists of jars beside this module's classes and jar, in whichever folder it builds. */
    private void linkJars(String list, String folder) throws IOException {
        Path built;
        try {
            built = Path.of(StormHome.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
        Path links = Files.createDirectory(path.resolve(folder));
        for (String jar : Files.readString(built.resolveSibling(list)).split(File.pathSeparator, -1)) {
            Files.createSymbolicLink(links.resolve(Path.of(jar).getFileName()), Path.of(jar));
        }
    }

    /** An agent's jar joins the class path, so it holds nothing else. */
    private void writeAgent() throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", Agent.class.getName());
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(agentJar()), manifest)) {
            for (Class<?> type : List.of(Agent.class, Roll.class)) {
                jar.putNextEntry(new JarEntry(type.getName().replace('.', '/') + ".class"));
                try (InputStream in = resource(type.getSimpleName() + ".class")) {
                    in.transferTo(jar);
                }
            }
        }
    }

    private static InputStream resource(String name) {
        return Objects.requireNonNull(StormHome.class.getResourceAsStream(name), name);
    }

    /** Storm's own files would also log to syslog. */
    private void writeLogging(String file, String folder) throws IOException {
        Files.writeString(path.resolve("log4j2").resolve(file), """
                <Configuration shutdownHook="disable">
                  <Appenders>
                    <File name="file" fileName="FOLDER/${sys:logfile.name}">
                      <PatternLayout pattern="%d{HH:mm:ss.SSS} %p %c{1} [%t] %m%n"/>
                    </File>
                  </Appenders>
                  <Loggers>
                    <Logger name="org.apache.storm.shade" level="warn"/>
                    <Logger name="org.apache.storm.logging" level="warn"/>
                    <Root level="info"><AppenderRef ref="file"/></Root>
                  </Loggers>
                </Configuration>
                """.replace("FOLDER", folder));
    }

    private void writeYaml(String file, Map<String, Object> settings) throws IOException {
        Files.writeString(path.resolve(file), new Yaml().dumpAsMap(settings));
    }
}
