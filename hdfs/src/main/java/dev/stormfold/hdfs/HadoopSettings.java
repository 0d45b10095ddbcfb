package dev.stormfold.hdfs;

import dev.stormfold.core.Hints;
import dev.stormfold.core.JobException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Hadoop's defaults, then the files in {@code HADOOP_CONF_DIR}, and then in a worker what its client sent. */
final class HadoopSettings {
    static final String PATIENCE = "stormfold.hdfs.patience";

    private static final String USER = "stormfold.hdfs.user";
    private static final List<String> FILES = List.of("core-site.xml", "hdfs-site.xml");
    private static final Pattern DEFAULT_FS = Pattern.compile("(?i)hdfs://([^/]+)/?");

    /** What a client of HDFS reads, and is the same on every machine. Storm logs what is sent. */
    private static final Pattern SENT = Pattern.compile(String.join(
            "|",
            "fs\\.(defaultFS|permissions\\.umask-mode)",
            "dfs\\.(nameservices|replication|blocksize|bytes-per-checksum|checksum\\.type|data\\.transfer\\.protection)",
            "dfs\\.(ha\\.namenodes|namenode\\.rpc-address|namenode\\.kerberos\\.principal|encrypt\\.data\\.transfer).*",
            "dfs\\.client\\.(?!read\\.shortcircuit|local\\.interfaces|https).*",
            "hadoop\\.(rpc\\.protection|security\\.(authentication|auth_to_local.*|token\\.service\\.use_ip))",
            "ipc\\.client\\.fallback-to-simple-auth-allowed",
            PATIENCE));

    private static final Pattern SECRET = Pattern.compile("(?i)password|secret|credential");

    /** Hadoop would try for a quarter of an hour in silence. {@link NameNode} does the waiting, where that is of use. */
    private static final Map<String, String> PROMPT = Map.ofEntries(
            Map.entry("ipc.client.connect.max.retries", "0"),
            Map.entry("ipc.client.connect.max.retries.on.timeouts", "0"),
            Map.entry("ipc.client.connect.max.retries.on.sasl", "1"),
            Map.entry("ipc.client.connect.timeout", "3000"),
            Map.entry("ipc.client.rpc-timeout.ms", "15000"),
            Map.entry("dfs.client.retry.policy.enabled", "false"),
            Map.entry("dfs.client.retry.max.attempts", "1"),
            Map.entry("dfs.client.retry.window.base", "200"),
            Map.entry("dfs.client.failover.max.attempts", "4"),
            Map.entry("dfs.client.failover.sleep.base.millis", "50"),
            Map.entry("dfs.client.failover.connection.retries", "0"),
            Map.entry("dfs.client.failover.connection.retries.on.timeouts", "0"),
            // Closing a file waits for its DataNodes to report, and would sleep for 400 ms if they had not.
            Map.entry("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "5"),
            Map.entry("dfs.client.block.write.locateFollowingBlock.retries", "11"),
            // A small cluster may have no DataNode to put in the place of a lost one, and could then append nothing.
            Map.entry("dfs.client.block.write.replace-datanode-on-failure.best-effort", "true"),
            // A DataNode that failed once would be shunned for ten minutes, and a small cluster has no other.
            Map.entry("dfs.client.write.exclude.nodes.cache.expiry.interval.millis", "10000"));

    private final Configuration all = new HdfsConfiguration();
    private final boolean inWorker;

    /**
     * @param directory the value of {@code HADOOP_CONF_DIR}
     * @param adopted what {@link #toSend} gave in the client, or nothing if this is the client
     */
    HadoopSettings(@Nullable String directory, Map<String, String> adopted) {
        inWorker = !adopted.isEmpty();
        all.setClassLoader(HadoopSettings.class.getClassLoader());
        if (directory != null && !directory.isBlank()) {
            read(Path.of(directory));
        }
        adopted.forEach(all::set);
    }

    private void read(Path directory) {
        List<Path> files =
                FILES.stream().map(directory::resolve).filter(Files::exists).toList();
        if (files.isEmpty()) {
            throw JobException.invalid("HADOOP_CONF_DIR is " + directory + ", which "
                    + (Files.isDirectory(directory) ? "has no core-site.xml or hdfs-site.xml" : "is not a directory")
                    + "\nSet it to the directory of your Hadoop settings, or unset it.");
        }
        for (Path file : files) {
            try {
                all.addResource(file.toUri().toURL());
                // Hadoop reads a file when it is first asked for something.
                all.size();
            } catch (IOException | RuntimeException e) {
                throw JobException.invalid(
                        "cannot read " + file + ": " + Failures.words(e) + "\nCorrect it, or change HADOOP_CONF_DIR.");
            }
        }
    }

    /** The NameNode or name service that {@code hdfs:///} stands for. */
    String defaultAuthority() {
        String named = all.getTrimmed("fs.defaultFS", "");
        Matcher uri = DEFAULT_FS.matcher(named);
        if (!uri.matches()) {
            throw JobException.invalid("hdfs:/// stands for Hadoop's fs.defaultFS, which is " + Hints.quote(named)
                    + "\nSet HADOOP_CONF_DIR to your Hadoop settings, or write hdfs://HOST:PORT/PATH.");
        }
        return uri.group(1);
    }

    Configuration forClient() {
        Configuration prompt = new Configuration(all);
        PROMPT.forEach(prompt::set);
        return prompt;
    }

    /** Without Kerberos, a worker acts as whoever submitted its job, since the state is private to them. */
    UserGroupInformation user() throws IOException {
        if (usesKerberos()) {
            // An application that has logged in by itself is left as it is.
            if (!UserGroupInformation.isSecurityEnabled()) {
                UserGroupInformation.setConfiguration(all);
            }
        } else if (all.get(USER) != null) {
            return UserGroupInformation.createRemoteUser(all.get(USER));
        }
        return UserGroupInformation.getCurrentUser();
    }

    boolean usesKerberos() {
        return all.getTrimmed("hadoop.security.authentication", "").equalsIgnoreCase("kerberos");
    }

    boolean inWorker() {
        return inWorker;
    }

    /** How long a running job waits for HDFS to come back. */
    Duration patience() {
        return Duration.ofSeconds(all.getTimeDuration(PATIENCE, 600, TimeUnit.SECONDS));
    }

    Map<String, String> toSend() {
        Map<String, String> sent = new TreeMap<>();
        for (Map.Entry<String, String> setting : all) {
            String key = setting.getKey();
            if (SENT.matcher(key).matches() && !SECRET.matcher(key).find() && !isDefault(key)) {
                sent.put(key, all.get(key));
            }
        }
        try {
            sent.put(USER, user().getShortUserName());
        } catch (IOException e) {
            throw JobException.cannot("tell which user acts in HDFS", e);
        }
        return sent;
    }

    private boolean isDefault(String key) {
        String[] sources = all.getPropertySources(key);
        return sources != null && sources[sources.length - 1].endsWith("-default.xml");
    }
}
